/** Why a command could not do its job. */
export type CommandErrorCode = "usage" | "invalid_configuration" | "file_unreadable" | "data_folder_unusable";
