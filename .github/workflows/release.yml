name: Release

on:
  workflow_dispatch:
    inputs:
      version:
        description: The tag to create, such as v1.2.3
        required: true
        type: string

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    env:
      VERSION: ${{ inputs.version }}
      IMAGE: ${{ vars.RELEASE_IMAGE }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # with the tags
          persist-credentials: false
      - name: Check the request
        env:
          HAS_TOKEN: ${{ secrets.RELEASE_TOKEN != '' }}
        run: |
          refuse() { echo "::error::$1"; exit 1; }
          [[ $GITHUB_REF == refs/heads/main ]] || refuse "Run this workflow from main."
          [[ $VERSION =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.]+)?$ ]] || refuse "Give a version such as v1.2.3."
          [[ $IMAGE =~ ^[a-z0-9.:-]+/[a-z0-9._/-]+$ ]] || refuse "Set the variable RELEASE_IMAGE to HOST/NAME, in lower case."
          [[ $HAS_TOKEN == true ]] || refuse "Set the secret RELEASE_TOKEN; docs/contributing/releasing.md says what it needs."
          [[ -z $(git tag --list "$VERSION") ]] || refuse "That tag exists; give a new version."
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - run: go test ./...
      - name: Build the binaries
        run: scripts/build-release "$VERSION" "$RUNNER_TEMP/dist"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Push the image
        id: image
        env:
          REGISTRY_USER: ${{ vars.REGISTRY_USER }}
          REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN }}
        run: |
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          docker buildx build --push --platform linux/amd64,linux/arm64 --tag "$IMAGE:$VERSION" \
            --label "org.opencontainers.image.version=$VERSION" \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --metadata-file "$RUNNER_TEMP/image.json" .
          docker logout "${IMAGE%%/*}"
          digest=$(jq -r '."containerimage.digest"' "$RUNNER_TEMP/image.json")
          # Users pull with no credentials, so a private image must stop the release.
          docker pull "$IMAGE@$digest"
          echo "pinned=$IMAGE@$digest" >>"$GITHUB_OUTPUT"
      - name: Tag a commit off main, and publish the binaries
        env:
          GH_TOKEN: ${{ github.token }}
          PINNED: ${{ steps.image.outputs.pinned }}
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          scripts/tag-release "$VERSION" "$PINNED" "$RUNNER_TEMP/dist" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$VERSION"
          gh auth setup-git
          git push origin "refs/tags/$VERSION"
          options=(--verify-tag --generate-notes)
          if [[ $VERSION == *-* ]]; then options+=(--prerelease); fi
          # No release is an ancestor of another, so GitHub cannot find the previous one by itself.
          previous=$(gh release list --exclude-drafts --exclude-pre-releases --limit 1 --json tagName --jq '.[].tagName')
          if [[ $previous ]]; then options+=(--notes-start-tag "$previous"); fi
          gh release create "$VERSION" "${options[@]}" "$RUNNER_TEMP"/dist/*
      # Last, so that the major tag never names binaries that cannot be downloaded yet.
      - name: Move the major tag
        env:
          GH_TOKEN: ${{ secrets.RELEASE_TOKEN }} # the job's own token cannot move a tag past a change to a workflow
        run: scripts/move-major-tag "$VERSION"
