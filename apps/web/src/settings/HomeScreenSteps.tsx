import { Share, SquarePlus } from "lucide-react";
import type { ReactNode } from "react";

export function HomeScreenSteps(): ReactNode {
  return (
    <div className="stack-sm">
      <h3>Add Sayso to your Home Screen first</h3>
      <p className="muted small">An iPhone or iPad sends notifications only to apps there.</p>
      <ol className="numbered">
        <li>
          In Safari, tap <strong>Share</strong> <Share size={16} aria-hidden />. It may be inside the ··· menu.
        </li>
        <li>
          Choose <strong>Add to Home Screen</strong> <SquarePlus size={16} aria-hidden />.
        </li>
        <li>Open Sayso from its new icon and sign in with your passkey.</li>
        <li>Come back to Settings and turn notifications on.</li>
      </ol>
    </div>
  );
}
