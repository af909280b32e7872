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
