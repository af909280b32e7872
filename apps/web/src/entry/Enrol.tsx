import type { EnrolmentPreview } from "@sayso/protocol/api";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import { api, hasCode } from "../api/index.ts";
import { Loaded } from "../ui/index.ts";
import { AddressCheck } from "./AddressCheck.tsx";
import { EnrolForm } from "./EnrolForm.tsx";
import { LinkEnded } from "./LinkEnded.tsx";

function Link({ token }: { token: string }): ReactNode {
  const preview = useQuery({
    queryKey: ["enrolment", token],
    queryFn: () => api.ask<EnrolmentPreview>("/v1/enrolments/preview", { token }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (hasCode(preview.error, "invalid_link", "invalid_input")) return <LinkEnded />;
  return <Loaded query={preview}>{(link) => <EnrolForm token={token} link={link} />}</Loaded>;
}

export default function Enrol(): ReactNode {
  const token = useLocationProperty(() => location.hash.slice(1));
  return <AddressCheck>{() => <Link key={token} token={token} />}</AddressCheck>;
}
