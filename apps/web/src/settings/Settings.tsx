import "./settings.css";
import type { ReactNode } from "react";
import { useSession } from "../api/index.ts";
import { Retention } from "../audit/Retention.tsx";
import { Tokens } from "../fleet/Tokens.tsx";
import { Page } from "../ui/index.ts";
import { Channels } from "./Channels.tsx";
import { Devices } from "./Devices.tsx";
import { Passkeys } from "./Passkeys.tsx";
import { ServiceIdentity } from "./ServiceIdentity.tsx";

export default function Settings(): ReactNode {
  const { role } = useSession().person.grant;
  return (
    <Page title="Settings">
      {role !== "auditor" && <Devices />}
      <Passkeys />
      {role === "admin" && <Channels />}
      {role !== "approver" && <Tokens />}
      {role === "admin" && <Retention />}
      <ServiceIdentity />
    </Page>
  );
}
