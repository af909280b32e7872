// For a machine where Claude Code cannot be asked: the settings for whose type Claude Code 2.1.358 drops a whole file.
// packages/e2e/clients compares this table with the real client.
import * as z from "zod/mini";
import { type Table, valueAt } from "../../clients/config-file.ts";

const handlers = z.array(
  z
    .looseObject({
      type: z.string(),
      command: z.optional(z.string()),
      args: z.optional(z.array(z.string())),
      timeout: z.optional(z.number().check(z.positive())),
      async: z.optional(z.boolean()),
    })
    .check(z.refine(({ type, command }) => type !== "command" || command !== undefined)),
);

/** What is expected, in words and as a schema, and of which keys. */
export const SETTING_TYPES: [expected: string, schema: z.ZodMiniType, keys: string][] = [
  [
    "text",
    z.string(),
    `$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh agent
    processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language advisorModel timeZone
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory autoMemoryDirectory
    claudeMd pluginTrustMessage workflowSizeGuideline defaultShell autoUpdatesChannel tui defaultView
    permissions.disableBypassPermissionsMode permissions.disableAutoMode`,
  ],
  [
    "a number",
    z.number(),
    `cleanupPeriodDays desktopSessionCleanupPeriodDays skillListingMaxDescChars skillListingBudgetFraction
    feedbackSurveyRate`,
  ],
  [
    "true or false",
    z.boolean(),
    `respectGitignore includeCoAuthoredBy includeGitInstructions disableAllHooks bashEditDiffEnabled verbose fastMode
    respondToBashCommands spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled
    promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept prefersReducedMotion autoMemoryEnabled
    autoDreamEnabled showThinkingSummaries autoCompactEnabled autoScrollEnabled showTurnDuration showMessageTimestamps
    terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled agentPushNotifEnabled voiceEnabled
    permissions.denyInsteadOfPrompting sandbox.enabled sandbox.failIfUnavailable sandbox.autoAllowBashIfSandboxed
    sandbox.allowUnsandboxedCommands sandbox.enableWeakerNestedSandbox`,
  ],
  [
    "a list",
    z.array(z.unknown()),
    `permissions.allow permissions.deny permissions.ask permissions.additionalDirectories fallbackModel availableModels
    enabledMcpjsonServers disabledMcpjsonServers allowedHttpHookUrls httpHookAllowedEnvVars sandbox.excludedCommands
    companyAnnouncements sshConfigs claudeMdExcludes`,
  ],
  [
    "an object",
    z.looseObject({}),
    `env permissions sandbox statusLine fileSuggestion worktree spinnerVerbs remote voice autoMode modelOverrides
    skillOverrides enabledPlugins pluginConfigs sandbox.network sandbox.filesystem sandbox.credentials`,
  ],
  [
    "a permission mode",
    z.enum(["acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan"]),
    "permissions.defaultMode",
  ],
  [
    "a list of matchers, each with well-formed hooks",
    z.array(z.looseObject({ matcher: z.optional(z.string()), hooks: handlers })),
    "hooks.PreToolUse hooks.PermissionRequest",
  ],
];

export function mistypedSettings(settings: Table): string[] {
  return SETTING_TYPES.flatMap(([expected, schema, keys]) =>
    keys
      .split(/\s+/)
      .filter((key) => !z.optional(schema).safeParse(valueAt(settings, key.split("."))).success)
      .map((key) => `${key}: Expected ${expected}`),
  );
}
