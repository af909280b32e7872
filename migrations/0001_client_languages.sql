ALTER TABLE `agents` ADD `languages` text;--> statement-breakpoint
CREATE INDEX `mandates_summary` ON `mandates` (`agent_id`,`version`,`revoked_at`,document ->> 'name',document ->> 'expiresAt');