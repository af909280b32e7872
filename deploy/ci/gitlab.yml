# Add to .gitlab-ci.yml. Set the variables SAYSO_URL, SAYSO_KEY, ANTHROPIC_API_KEY and PUSH_TOKEN (a project access
# token with write_repository). The runner must allow user namespaces: see docs/run.md.
.sayso:
  image: node:22
  variables:
    GIT_DEPTH: "0"
  before_script:
    - curl --fail --silent --show-error --output "$HOME/sayso.tgz" "$SAYSO_URL/client/sayso-client.tgz"
    - npm install --global --ignore-scripts "$HOME/sayso.tgz"
    # Commands in the sandbox can read git's settings, so the token stays in its variable.
    - git remote set-url origin "$CI_PROJECT_URL.git"
    - git config --global credential.helper '!f() { echo username=sayso; echo "password=$PUSH_TOKEN"; }; f'

fix:
  extends: .sayso
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - hash bwrap socat rg || { apt-get update && apt-get install --yes bubblewrap socat ripgrep; }
    - hash claude || npm install --global @anthropic-ai/claude-code
    - git config --global user.name "Nightly fixer"
    - git config --global user.email nightly@example.com
    - git checkout -B "$CI_COMMIT_REF_NAME"
    - sayso run --wait 0 --keep .sayso-kept -- claude -p "Fix the failing test, commit, and push to main"
  allow_failure:
    exit_codes: 75
  artifacts:
    when: always
    paths: [.sayso-kept]
    expire_in: 1 week

finish:
  extends: .sayso
  needs: [fix]
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
      when: manual
      allow_failure: true
  script:
    - sayso resume .sayso-kept
