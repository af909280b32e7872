CREATE TABLE `remarks` (
	`idx` integer PRIMARY KEY NOT NULL,
	`time` integer NOT NULL,
	`text` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `run_calls` (
	`run_idx` integer NOT NULL,
	`idx` integer NOT NULL,
	PRIMARY KEY(`run_idx`, `idx`)
);
--> statement-breakpoint
CREATE INDEX `run_calls_by_entry` ON `run_calls` (`idx`);--> statement-breakpoint
CREATE TABLE `runs` (
	`idx` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`agent_id` text NOT NULL,
	`client` text,
	`task_idx` integer,
	`repository` text,
	`branch` text,
	`job_name` text,
	`job_url` text,
	`started_at` integer NOT NULL,
	`reported_at` integer,
	`ended_at` integer,
	`exit_code` integer,
	`stopped_at` integer,
	`stopped_by` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_id_unique` ON `runs` (`id`);--> statement-breakpoint
CREATE INDEX `runs_by_agent` ON `runs` (`agent_id`);--> statement-breakpoint
ALTER TABLE `outbox` ADD `run_id` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `run_id` text;--> statement-breakpoint
ALTER TABLE `requests` ADD `said_idx` integer;