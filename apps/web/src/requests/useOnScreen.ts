import { type RefCallback, useCallback, useState } from "react";

/** Whether an element is on the screen or about to be. */
export function useOnScreen(): [RefCallback<HTMLElement>, boolean] {
  const [onScreen, setOnScreen] = useState(false);
  const ref = useCallback((element: HTMLElement) => {
    const observer = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: "300px",
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, onScreen];
}
