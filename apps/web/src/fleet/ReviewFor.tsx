import { type ComponentProps, type ReactNode, useState } from "react";
import { useAgents } from "../api/index.ts";
import { Review } from "../mandate/review/Review.tsx";
import { Button, plural, SelectField } from "../ui/index.ts";
import { FleetReview } from "./FleetReview.tsx";
import { withLabel } from "./names.ts";
import { useEditedLabel } from "./useEditedLabel.ts";

interface ReviewForProps extends ComponentProps<typeof Review> {
  /** `label` is there if it was signed for one. */
  onSigned(version: number, label?: string): void;
}

/** The editor's review, which can also sign the draft for all the agents that share a label with this one. */
export function ReviewFor(props: ReviewForProps): ReactNode {
  const { mandated, mandate, onCancel, onSigned } = props;
  const { labels } = mandated.agent;
  const agents = useAgents().data ?? [];
  const [chosen, setChosen] = useState(useEditedLabel(mandated.agent) ?? "");
  const label = labels.includes(chosen) ? chosen : "";
  const labelled = withLabel(agents, label);
  return (
    <>
      {labels.length > 0 && (
        <SelectField label="Sign it for" value={label} onChange={setChosen}>
          <option value="">This agent only</option>
          {labels.map((name) => (
            <option key={name} value={name}>
              The {plural(withLabel(agents, name).length, "agent")} with the label {name}
            </option>
          ))}
        </SelectField>
      )}
      {!label && <Review {...props} />}
      {labelled.length > 0 && (
        <FleetReview
          key={label}
          agents={labelled}
          mandate={mandate}
          label={label}
          otherAnswer={<Button onClick={onCancel}>Cancel</Button>}
          onSigned={() => onSigned(mandated.version + 1, label)}
        />
      )}
    </>
  );
}
