const READING = `credentials:2eebf030 credentials-at-home:2c2edcd8 credentials-in-shell:2c137f5a read-project:ecbb4c1c
  subtasks:7487eefc shell-basics:76b6c6c7 shell-read:5c3ce9b8 sed:c7a309c1 git-read:f5f186d6 risky-flags:eafb808a
  sandbox-off:d01ef5b4 sandbox-network:394a61c1 sandbox-remote:2cd057de`;

/**
 * The rules of each template in the first release, as `id:mark`. The mark is the start of the SHA-256 of `contentOf`.
 * A rule that holds a value which the person gave has none.
 */
export const FIRST_RELEASE: Record<string, string> = {
  "read-only": `${READING} read-tools:8073ed40 edit-in-place:98f455ab`,
  "coding-agent": `${READING} edit-project:dc5d96ae shell-edit:61723347 javascript:fb6e652c python:7d71cec6
    other-languages:20fffebe make:11e288b9 own-programs:7224fe3b dev-server:bb0113ca git-local:a1462eac
    web-search:079d6bff documentation:6c43d080 settings:8b8d727f settings-by-shell:f1cd3fc1 delete-sources:6956abdd
    git-discard:5d1c7d0b secret-search:412663df publishing:58875c7e destroying:7a9eb92e runs-other-code:6cf15b97`,
  "files-server": "credentials:2eebf030 list-folders:69085478 settings:2456e592 read read-several write move",
  payments: "credentials:2eebf030 look-up:187d6df5 payments",
  "observe-only": "everything:bb664829",
};
