name: Sayso
description: Runs a coding agent in a sandbox, asks your phone at the boundary, and finishes an approved push later.

inputs:
  url:
    description: The address of your Sayso service.
    required: true
  key:
    description: The agent's key. Pass it from a secret.
    required: true
  command:
    description: The agent's command line, such as claude -p "Fix the failing test". A shell reads it.
  resume:
    description: In place of a command, the id of an earlier workflow run whose approved push is to be finished.
  wait:
    description: How long a held call waits for a person, such as 0, 90s or 10m.
    default: "0"
  package:
    description: The path or address of Sayso's client package. By default it comes from the service.
  artifact:
    description: The name of the artifact that keeps the commits of a waiting push.
    default: sayso

outputs:
  code:
    description: The exit code. It is 75 if a request is waiting.
    value: ${{ steps.sayso.outputs.code }}

runs:
  using: composite
  steps:
    - name: Install Sayso
      shell: bash
      env:
        PACKAGE: ${{ inputs.package }}
        URL: ${{ inputs.url }}
      run: |
        if [ -f "$PACKAGE" ]; then
          cp "$PACKAGE" "$RUNNER_TEMP/sayso.tgz"
        else
          curl --fail --silent --show-error --location --retry 3 --output "$RUNNER_TEMP/sayso.tgz" \
            "${PACKAGE:-${URL%/}/client/sayso-client.tgz}"
        fi
        npm install --global --prefix "$RUNNER_TEMP/sayso" --ignore-scripts --offline "$RUNNER_TEMP/sayso.tgz"

    - name: Install the sandbox
      if: inputs.resume == ''
      shell: bash
      run: |
        as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
        if ! hash bwrap socat rg 2>/dev/null; then
          as_root apt-get update --quiet
          as_root apt-get install --quiet --yes bubblewrap socat ripgrep
        fi
        # GitHub throws its own runners away after the job. On yours, that choice is left to you.
        rule=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
        if [ "$RUNNER_ENVIRONMENT" = github-hosted ] && grep -qs 1 "$rule"; then
          as_root sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
        fi

    - name: Fetch the kept commits
      if: inputs.resume != ''
      uses: actions/download-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/sayso-kept
        run-id: ${{ inputs.resume }}
        github-token: ${{ github.token }}

    - name: Run under Sayso
      id: sayso
      shell: bash
      env:
        SAYSO_URL: ${{ inputs.url }}
        SAYSO_KEY: ${{ inputs.key }}
        AGENT_COMMAND: ${{ inputs.command }}
        RESUME: ${{ inputs.resume }}
        WAIT: ${{ inputs.wait }}
      run: |
        sayso="$RUNNER_TEMP/sayso/bin/sayso" kept="$RUNNER_TEMP/sayso-kept" code=0
        if [ -n "$RESUME" ]; then
          "$sayso" resume --wait "$WAIT" "$kept" || code=$?
        else
          agent=()
          eval "agent=($AGENT_COMMAND)"
          "$sayso" run --wait "$WAIT" --keep "$kept" -- "${agent[@]}" || code=$?
          if [ -f "$kept/summary.md" ]; then cat "$kept/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
          if compgen -G "$kept/req_*.json" > /dev/null; then echo "kept=true" >> "$GITHUB_OUTPUT"; fi
        fi
        echo "code=$code" >> "$GITHUB_OUTPUT"
        exit "$code"

    - name: Keep the commits of a waiting push
      if: always() && steps.sayso.outputs.kept == 'true'
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/sayso-kept
        retention-days: 7
        overwrite: true
