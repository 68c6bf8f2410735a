interface Recipe {
  files: Record<string, string>;
  /** What has to be done by hand, on the host's own site. */
  nextStep: string;
}

const NODE_VERSION = 24;

/** Each takes the command that builds the committed content/ folder. CI has no logs, so it reads nothing else. */
export const RECIPES = {
  github: (build) => ({
    files: { '.github/workflows/savepoint-trail.yml': githubWorkflow(build) },
    nextStep: "In the repository's Settings, under Pages, set the source to GitHub Actions.",
  }),
  netlify: (build) => ({
    files: {
      'netlify.toml': `[build]
command = '${build} --site "$URL"'
publish = "dist"

[build.environment]
NODE_VERSION = "${NODE_VERSION}"
`,
    },
    nextStep: 'In Netlify, import the repository. netlify.toml has the settings.',
  }),
  cloudflare: (build) => ({
    files: {
      'wrangler.toml': `# Cloudflare Pages reads the build command only from its dashboard. Enter this there:
#   ${build}
name = "savepoint-trail"
pages_build_output_dir = "dist"
compatibility_date = "2026-01-01"
`,
      '.node-version': `${NODE_VERSION}\n`,
    },
    nextStep: `In Cloudflare Pages, connect the repository and set the build command to: ${build}`,
  }),
} satisfies Record<string, (build: string) => Recipe>;

export type Host = keyof typeof RECIPES;

function githubWorkflow(build: string): string {
  return `name: Publish the savepoint trail

on: [push, workflow_dispatch]

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    environment:
      name: github-pages
      url: \${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${NODE_VERSION}
          package-manager-cache: false
      - id: pages
        uses: actions/configure-pages@v6
      - run: ${build} --site "$SITE" --base "$BASE/"
        env:
          SITE: \${{ steps.pages.outputs.origin }}
          BASE: \${{ steps.pages.outputs.base_path }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v5
`;
}
