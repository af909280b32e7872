/** One row of the report: ours beside a baseline from the same run. */
export interface Figure {
  measure: string;
  ours: string;
  beside: string;
  ratio: number;
  /** `must` is required and `aim` hoped for. `atLeast` says that a larger ratio is better. */
  target?: { must?: number; aim?: number; atLeast?: boolean };
}

export type Measure = () => Promise<Figure[]>;

export function quantile(samples: number[], share: number): number {
  return (
    samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(share * samples.length))] ?? Number.NaN
  );
}

export function median(samples: number[]): number {
  return quantile(samples, 0.5);
}

export function describeTimes(milliseconds: number[]): string {
  const { format } = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
  return `${format(median(milliseconds))} ms (p99 ${format(quantile(milliseconds, 0.99))})`;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs the contenders in turn, round after round, so that a drift of the machine touches them alike. */
export async function interleave<Name extends string>(
  contenders: Record<Name, () => Promise<number>>,
  { rounds, warmUp, each = 1 }: { rounds: number; warmUp: number; each?: number },
): Promise<Record<Name, number[]>> {
  const names = Object.keys(contenders) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as number[]])) as Record<Name, number[]>;
  for (let round = -warmUp; round < rounds; round++) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) {
      for (let turn = 0; turn < each; turn++) {
        const sample = await contenders[name]();
        if (round >= 0) samples[name].push(sample);
      }
    }
  }
  return samples;
}

function verdictOf({ ratio, target }: Figure): string {
  if (!target) return "";
  const reaches = (bound: number): boolean => (target.atLeast ? ratio >= bound : ratio <= bound);
  const must = target.must !== undefined && `${target.must}: ${reaches(target.must) ? "met" : "MISSED"}`;
  const aim = target.aim !== undefined && `aim ${target.aim}: ${reaches(target.aim) ? "met" : "missed"}`;
  return [must, aim].filter(Boolean).join("; ");
}

export const TABLE_HEAD = "| Measure | Sayso | Beside | Ratio | Target |\n|---|---|---|---|---|";

export function tableRow(figure: Figure): string {
  return `| ${[figure.measure, figure.ours, figure.beside, figure.ratio.toPrecision(3), verdictOf(figure)].join(" | ")} |`;
}
