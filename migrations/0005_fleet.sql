CREATE TABLE `mandate_texts` (
	`idx` integer PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`digest` text NOT NULL,
	`agent_count` integer NOT NULL,
	`label` text,
	`signed_at` integer NOT NULL,
	`signed_by` text NOT NULL,
	`document` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `mandate_summaries` ON `mandate_texts` (`idx`,`digest`,document ->> 'name',document ->> 'expiresAt');--> statement-breakpoint
CREATE INDEX `mandates_by_label` ON `mandate_texts` (`label`);--> statement-breakpoint
CREATE TABLE `mandate_versions` (
	`agent_id` text NOT NULL,
	`version` integer NOT NULL,
	`idx` integer NOT NULL,
	`revoked_at` integer,
	PRIMARY KEY(`agent_id`, `version`)
);
--> statement-breakpoint
CREATE TABLE `proposals` (
	`idx` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`state` text NOT NULL,
	`name` text NOT NULL,
	`label` text,
	`commit_url` text,
	`note` text,
	`proposed_at` integer NOT NULL,
	`proposed_by` text NOT NULL,
	`closed_at` integer,
	`closed_by` text,
	`answer` text,
	`bases` text NOT NULL,
	`document` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `proposals_id_unique` ON `proposals` (`id`);--> statement-breakpoint
CREATE INDEX `proposals_by_state` ON `proposals` (`state`);--> statement-breakpoint
CREATE TABLE `telemetry` (
	`id` integer PRIMARY KEY NOT NULL,
	`next` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`token_hash` text NOT NULL,
	`scopes` text NOT NULL,
	`created_at` integer NOT NULL,
	`created_by` text NOT NULL,
	`passkey_id` text NOT NULL,
	`usable_until` integer NOT NULL,
	`last_used_at` integer,
	`revoked_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_token_hash_unique` ON `tokens` (`token_hash`);--> statement-breakpoint
INSERT INTO `mandate_texts` SELECT `idx`, `hash`, sha256_hex(`document`), 1, NULL, `signed_at`, `signed_by`, `document` FROM `mandates`;--> statement-breakpoint
INSERT INTO `mandate_versions` SELECT `agent_id`, `version`, `idx`, `revoked_at` FROM `mandates`;--> statement-breakpoint
DROP TABLE `mandates`;--> statement-breakpoint
ALTER TABLE `agents` ADD `client_version` text;--> statement-breakpoint
ALTER TABLE `agents` ADD `contained` integer;--> statement-breakpoint
ALTER TABLE `agents` ADD `labels` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `agents` ADD `key_given_to` text;