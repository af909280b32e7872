CREATE TABLE `retention` (
	`id` integer PRIMARY KEY NOT NULL,
	`keep_days` integer NOT NULL
);
