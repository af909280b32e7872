import { useSaved } from "./useSaved.ts";

interface Kept {
  formId?: string;
}

export interface Forms<Fields> {
  /** The one that is open in this tab. */
  open: Fields | undefined;
  /** Those that were closed unfinished, or are open in another tab. */
  aside: Fields[];
  start(fields: Fields): void;
  resume(fields: Fields): void;
  change(fields: Fields): void;
  setAside(): void;
  drop(fields: Fields | undefined): void;
}

/** The forms of one kind that were begun and neither saved nor cancelled. `blank` has the fields that one may lack. */
export function useForms<Fields extends object>(name: string, blank: Fields): Forms<Fields> {
  // The first release kept one form, with no id.
  const [saved, save] = useSaved<Kept | Kept[]>(name);
  const [openId, setOpenId] = useSaved<string>(`${name}.open`, "sessionStorage");
  const idOf = ({ formId = "first" }: Kept): string => formId;
  const all = [saved ?? []].flat().map((fields) => ({ ...blank, ...fields }));
  const without = (id: string | null): Fields[] => all.filter((fields) => idOf(fields) !== id);
  return {
    open: all.find((fields) => idOf(fields) === openId),
    aside: without(openId),
    start(fields) {
      const formId = crypto.randomUUID();
      save([...all, { ...fields, formId }]);
      setOpenId(formId);
    },
    resume: (fields) => setOpenId(idOf(fields)),
    change: (fields) => save([...without(idOf(fields)), fields]),
    setAside: () => setOpenId(null),
    drop(fields) {
      if (!fields) return;
      const rest = without(idOf(fields));
      save(rest.length > 0 ? rest : null);
    },
  };
}
