/** Why a command could not do its job. */
export type CommandErrorCode =
  | "usage"
  | "invalid_configuration"
  | "certificate_failed"
  | "tailscale_failed"
  | "file_unreadable"
  | "settings_not_loaded"
  | "file_unwritable"
  | "file_changed"
  | "invalid_backup"
  | "login_failed"
  | "client_only"
  | "sqlite_missing"
  | "data_folder_in_use"
  | "database_too_new"
  | "data_folder_unusable";
