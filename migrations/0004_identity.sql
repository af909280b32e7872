ALTER TABLE `requests` ADD `identity` text;--> statement-breakpoint
CREATE INDEX `requests_by_identity` ON `requests` (`agent_id`,`identity`);