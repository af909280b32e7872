import { isoTime, newServiceToken, type TokenScope, tokenScopeSchema } from "@sayso/protocol";
import { type ReactNode, useState } from "react";
import { SignButton, SigningNotice, useSigning } from "../signing/index.ts";
import { Button, Checkbox, CopyBlock, Dialog, DialogActions, plural, SelectField, TextField } from "../ui/index.ts";

export const SCOPES: Record<TokenScope, { label: string; hint: string }> = {
  audit: { label: "Read the audit log", hint: "Every call with its arguments, for a collector or a witness." },
  propose: { label: "Propose mandates", hint: "Read mandates, and put drafts before the admins." },
  "create-agents": { label: "Create agents", hint: "It gets their keys. They can do nothing until an admin signs." },
  freeze: { label: "Freeze agents", hint: "Lifting a freeze still takes a passkey." },
};

const LIFETIME_DAYS = [7, 30, 90, 365];

export function NewToken({ onClose }: { onClose(): void }): ReactNode {
  const [{ token, tokenHash }] = useState(newServiceToken);
  const [openedAt] = useState(Date.now);
  const [name, setName] = useState("");
  const [scopes, setScopes] = useState<TokenScope[]>([]);
  const [days, setDays] = useState(90);
  const [isMade, setMade] = useState(false);
  const usableUntil = isoTime(openedAt + days * 86_400_000);
  const isWhole = name.trim() !== "" && scopes.length > 0 && !isMade;
  const signing = useSigning(isWhole ? { type: "token", name: name.trim(), scopes, usableUntil, tokenHash } : null, {
    onSigned: () => setMade(true),
  });

  if (isMade) {
    return (
      <Dialog key="made" title="Save the token" loses="The token is shown only now." onClose={onClose}>
        <p>It is shown only this once. Put it in your secret store, and give it to the program as SAYSO_TOKEN.</p>
        <CopyBlock label="Service token" text={token} />
        <DialogActions>
          <Button variant="primary" autoFocus onClick={onClose}>
            I have saved it
          </Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <Dialog title="New service token" onClose={onClose}>
      <TextField
        label="Name"
        placeholder="Mandates repository"
        value={name}
        onChange={setName}
        maxLength={80}
        autoFocus
      />
      <fieldset className="stack-sm">
        <legend className="field-label">It may</legend>
        {tokenScopeSchema.options.map((scope) => (
          <Checkbox
            key={scope}
            {...SCOPES[scope]}
            checked={scopes.includes(scope)}
            onChange={(checked) => setScopes(checked ? [...scopes, scope] : scopes.filter((other) => other !== scope))}
          />
        ))}
      </fieldset>
      <SelectField label="Expires after" value={days} onChange={(value) => setDays(Number(value))}>
        {LIFETIME_DAYS.map((count) => (
          <option key={count} value={count}>
            {plural(count, "day")}
          </option>
        ))}
      </SelectField>
      <SigningNotice signing={signing} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <SignButton signing={signing}>Make token</SignButton>
      </DialogActions>
    </Dialog>
  );
}
