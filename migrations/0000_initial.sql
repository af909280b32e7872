CREATE TABLE `agents` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`key_hash` text,
	`created_at` integer NOT NULL,
	`revoked_at` integer
);
--> statement-breakpoint
CREATE TABLE `freezes` (
	`scope` text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE `decisions` (
	`idx` integer PRIMARY KEY NOT NULL,
	`agent_id` text NOT NULL,
	`time` integer NOT NULL,
	`server` text NOT NULL,
	`tool` text NOT NULL,
	`verdict` text NOT NULL,
	`cause` text,
	`call_hash` text NOT NULL,
	`nonce` text,
	`request_id` text,
	`reason` text NOT NULL,
	`outcome` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `decisions_by_nonce` ON `decisions` (`agent_id`,`nonce`);--> statement-breakpoint
CREATE INDEX `decisions_by_agent` ON `decisions` (`agent_id`);--> statement-breakpoint
CREATE INDEX `decisions_by_tool` ON `decisions` (`tool`);--> statement-breakpoint
CREATE INDEX `decisions_by_time` ON `decisions` (`time`);--> statement-breakpoint
CREATE INDEX `decisions_by_verdict` ON `decisions` (`verdict`) WHERE verdict <> 'allow';--> statement-breakpoint
CREATE INDEX `decisions_by_request` ON `decisions` (`request_id`) WHERE request_id IS NOT NULL;--> statement-breakpoint
CREATE TABLE `links` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`token_hash` text,
	`person_id` text NOT NULL,
	`person_name` text,
	`grant` text,
	`created_by` text,
	`expires_at` integer NOT NULL,
	`candidate` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `links_token_hash_unique` ON `links` (`token_hash`);--> statement-breakpoint
CREATE TABLE `calls` (
	`idx` integer PRIMARY KEY NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `checkpoint` (
	`id` integer PRIMARY KEY NOT NULL,
	`size` integer NOT NULL,
	`note` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `entries` (
	`idx` integer PRIMARY KEY NOT NULL,
	`type` text NOT NULL,
	`time` integer NOT NULL,
	`body` text NOT NULL,
	`subtrees` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `entries_by_type` ON `entries` (`type`) WHERE type <> 'decision' AND type <> 'outcome';--> statement-breakpoint
CREATE TABLE `log_key` (
	`name` text PRIMARY KEY NOT NULL,
	`private_key` blob NOT NULL
);
--> statement-breakpoint
CREATE TABLE `roots` (
	`idx` integer PRIMARY KEY NOT NULL,
	`fingerprint` text NOT NULL,
	`root` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `statements` (
	`idx` integer PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`type` text NOT NULL,
	`person_id` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `statements_hash_unique` ON `statements` (`hash`);--> statement-breakpoint
CREATE INDEX `statements_by_type` ON `statements` (`type`);--> statement-breakpoint
CREATE TABLE `charges` (
	`agent_id` text NOT NULL,
	`rule_id` text NOT NULL,
	`time` integer NOT NULL,
	`amount` text
);
--> statement-breakpoint
CREATE INDEX `charges_by_rule` ON `charges` (`agent_id`,`rule_id`,`time`);--> statement-breakpoint
CREATE TABLE `mandates` (
	`idx` integer PRIMARY KEY NOT NULL,
	`agent_id` text NOT NULL,
	`version` integer NOT NULL,
	`hash` text NOT NULL,
	`document` text NOT NULL,
	`signed_at` integer NOT NULL,
	`signed_by` text NOT NULL,
	`revoked_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `mandates_by_version` ON `mandates` (`agent_id`,`version`);--> statement-breakpoint
CREATE TABLE `destinations` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`label` text NOT NULL,
	`passkey_id` text,
	`url` text NOT NULL,
	`secret` text,
	`public_key` text,
	`created_at` integer NOT NULL,
	`state` text DEFAULT 'untried' NOT NULL,
	`tried_at` integer,
	`problem` text
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` text PRIMARY KEY NOT NULL,
	`destination_id` text NOT NULL,
	`agent_id` text NOT NULL,
	`first_hold` integer,
	`last_hold` integer,
	`event` text,
	`sealed_at` integer,
	`attempts` integer DEFAULT 0 NOT NULL,
	`due_at` integer
);
--> statement-breakpoint
CREATE INDEX `outbox_by_destination` ON `outbox` (`destination_id`,`agent_id`,`sealed_at`);--> statement-breakpoint
CREATE INDEX `outbox_unfinished` ON `outbox` (`due_at`) WHERE due_at IS NOT NULL;--> statement-breakpoint
CREATE TABLE `push_key` (
	`public_key` text PRIMARY KEY NOT NULL,
	`private_key` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `reminders` (
	`agent_id` text NOT NULL,
	`version` integer NOT NULL,
	`lead_ms` integer NOT NULL,
	PRIMARY KEY(`agent_id`, `version`, `lead_ms`)
);
--> statement-breakpoint
CREATE TABLE `passkeys` (
	`id` text PRIMARY KEY NOT NULL,
	`person_id` text NOT NULL,
	`algorithm` text NOT NULL,
	`public_key` text NOT NULL,
	`cose_key` text NOT NULL,
	`origin` text NOT NULL,
	`transports` text NOT NULL,
	`label` text NOT NULL,
	`created_at` integer NOT NULL,
	`last_used_at` integer,
	`removed_at` integer
);
--> statement-breakpoint
CREATE INDEX `passkeys_by_person` ON `passkeys` (`person_id`);--> statement-breakpoint
CREATE TABLE `people` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`grant` text NOT NULL,
	`created_at` integer NOT NULL,
	`removed_at` integer
);
--> statement-breakpoint
CREATE TABLE `sign_ins` (
	`token_hash` text PRIMARY KEY NOT NULL,
	`passkey_id` text NOT NULL,
	`link_id` text,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `attempts` (
	`agent_id` text NOT NULL,
	`nonce` text NOT NULL,
	`request_idx` integer NOT NULL,
	PRIMARY KEY(`agent_id`, `nonce`)
);
--> statement-breakpoint
CREATE TABLE `requests` (
	`idx` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`agent_id` text NOT NULL,
	`server` text NOT NULL,
	`tool` text NOT NULL,
	`call_hash` text NOT NULL,
	`state` text NOT NULL,
	`reason` text NOT NULL,
	`rules` text NOT NULL,
	`marks` text NOT NULL,
	`approvals_needed` integer NOT NULL,
	`edit_hash` text,
	`edit_idx` integer,
	`created_at` integer NOT NULL,
	`open_until` integer NOT NULL,
	`expires_at` integer NOT NULL,
	`closed_at` integer,
	`closed_idx` integer,
	`closure` text,
	`denied_by` text,
	`note` text,
	`response` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `requests_id_unique` ON `requests` (`id`);--> statement-breakpoint
CREATE INDEX `requests_by_call` ON `requests` (`agent_id`,`call_hash`);--> statement-breakpoint
CREATE INDEX `requests_by_agent` ON `requests` (`agent_id`,`state`);--> statement-breakpoint
CREATE INDEX `requests_by_state` ON `requests` (`state`);--> statement-breakpoint
CREATE TABLE `votes` (
	`request_idx` integer NOT NULL,
	`person_id` text NOT NULL,
	`passkey_id` text NOT NULL,
	`statement_hash` text NOT NULL,
	`time` integer NOT NULL,
	`usable_for_seconds` integer NOT NULL,
	PRIMARY KEY(`request_idx`, `person_id`)
);
--> statement-breakpoint
CREATE INDEX `votes_by_person` ON `votes` (`person_id`);--> statement-breakpoint
CREATE TABLE `retention` (
	`id` integer PRIMARY KEY NOT NULL,
	`keep_days` integer NOT NULL
);
