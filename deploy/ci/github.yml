# Save as .github/workflows/nightly.yml, and replace OWNER/sayso with the repository that holds your copy of Sayso.
name: Nightly fix

on:
  schedule:
    - cron: "0 3 * * *"
  workflow_dispatch:
    inputs:
      resume:
        description: The id of a run whose push has been approved

permissions:
  actions: read
  contents: write
  pull-requests: write

jobs:
  fix:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          # Commands in the sandbox can read git's settings, so the token stays out of them.
          persist-credentials: false
      - run: |
          npm install --global @anthropic-ai/claude-code
          git config --global user.name "Nightly fixer"
          git config --global user.email nightly@example.com
          git config --global credential.helper '!gh auth git-credential'
      - uses: OWNER/sayso@main
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GH_TOKEN: ${{ github.token }}
        with:
          url: ${{ vars.SAYSO_URL }}
          key: ${{ secrets.SAYSO_KEY }}
          command: claude -p "Fix the failing test, commit, and push to main"
          resume: ${{ inputs.resume }}
