import { type ReactNode, useState } from "react";
import { Button } from "../ui/index.ts";

/** Draws the first few of a long list, and more when asked. */
export function Some<Item>({
  of,
  step,
  children,
}: {
  of: Item[];
  step: number;
  children(shown: Item[]): ReactNode;
}): ReactNode {
  const [count, setCount] = useState(step);
  const left = of.length - count;
  return (
    <>
      {children(of.slice(0, count))}
      {left > 0 && <Button onClick={() => setCount(count + step)}>Show more ({left.toLocaleString("en")} left)</Button>}
    </>
  );
}
