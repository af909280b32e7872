import type { Retention as Setting } from "@sayso/protocol/api";
import { type ReactNode, useState } from "react";
import { api, useAction, useApi } from "../api/index.ts";
import { Card, ConfirmDialog, ErrorNotice, Loaded, plural, SelectField, toast } from "../ui/index.ts";

const USUAL_DAYS = [1, 7, 30, 90, 365];

/** For admins, on the settings screen. */
export function Retention(): ReactNode {
  const query = useApi<Setting>("log", "/v1/retention");
  const [proposed, setProposed] = useState<number>();
  const save = useAction(
    (keepDays: number | null) => api.put("/v1/retention", { keepDays }),
    () => {
      setProposed(undefined);
      toast("Retention saved");
    },
  );
  return (
    <Card
      title="Retention"
      description="Arguments can hold secrets and personal data. Erasing them keeps the record of who allowed what."
    >
      <Loaded query={query}>
        {({ keepDays }) => (
          <SelectField
            label="Keep arguments"
            value={keepDays ?? ""}
            onChange={(days) => (days ? setProposed(Number(days)) : save.mutate(null))}
          >
            <option value="">For ever</option>
            {[...new Set([...USUAL_DAYS, keepDays ?? 1])]
              .sort((a, b) => a - b)
              .map((days) => (
                <option key={days} value={days}>
                  For {plural(days, "day")}
                </option>
              ))}
          </SelectField>
        )}
      </Loaded>
      {proposed === undefined ? (
        <ErrorNotice error={save.error} />
      ) : (
        <ConfirmDialog
          title={`Keep arguments for ${plural(proposed, "day")}?`}
          confirmLabel="Erase older arguments"
          action={{ ...save, mutate: () => save.mutate(proposed) }}
          onClose={() => setProposed(undefined)}
        >
          <p>Older arguments are erased now, and from then on every hour. This cannot be undone.</p>
          <p className="muted">
            Proofs still hold, but those verdicts can no longer be replayed, searched by argument or used to test a
            mandate. Download an export first if you may need them.
          </p>
        </ConfirmDialog>
      )}
    </Card>
  );
}
