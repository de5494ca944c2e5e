# Run through `make dist`, which sets the variables. Nothing is published.
version: 2
project_name: kubectl-bridge

snapshot:
  version_template: '{{ trimprefix .Env.VERSION "v" }}'

builds:
  - main: ./cmd/kubectl-bridge
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # No path, time or owner of the builder's goes into a file, so one commit always gives the same bytes.
    flags: [-trimpath, -buildvcs=false]
    mod_timestamp: '{{ .Env.SOURCE_DATE_EPOCH }}'
    ldflags: ['-s -w -X kubectl-bridge/pkg/cli.releaseVersion={{ .Env.VERSION }}']

archives:
  - name_template: '{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}'
    formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    builds_info: {owner: root, group: root, mode: 0o755}
    files:
      - src: README.md
        info: &document {owner: root, group: root, mode: 0o644, mtime: '{{ .Env.RELEASE_DATE }}'}
      - {src: bin/THIRD-PARTY-NOTICES.txt, strip_parent: true, info: *document}

checksum:
  name_template: checksums.txt

krews:
  - name: bridge
    short_description: Configure GitLab instances in a browser or by HTTP
    description: |
      Serves a web page and an HTTP API, on loopback, for the GitLab Operator's
      GitLabCore, Siphon and Orbit resources. It acts with the permissions of your
      kubeconfig and no others. Start it with: kubectl bridge serve
    url_template: '{{ .Env.DOWNLOAD_BASE }}/{{ .ArtifactName }}'
    # The manifest is only written to dist/krew, but without a repository it would be left out.
    repository: {name: krew-index}
    skip_upload: true

release:
  disable: true
