import { RUN_REPORT_SECONDS } from "@sayso/protocol";
import { useEffect } from "react";
import { useRestedRefresh } from "../api/index.ts";

/** A run changes with its reports, which its query's topic covers, but also with each call and by falling silent. */
export function useFreshRuns(query: { isFetching: boolean; refetch(): unknown }): void {
  const { refetch } = query;
  useRestedRefresh("log", query);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refetch(), RUN_REPORT_SECONDS * 1000);
    return () => clearInterval(timer);
  }, [refetch]);
}
