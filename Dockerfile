# The builder needs the Go version that go.mod names, and CA certificates. It
# needs no shell.
ARG GO_IMAGE=golang:1.26-alpine

FROM ${GO_IMAGE} AS build
ENV CGO_ENABLED=0
WORKDIR /src
# The runner builds this with no layer cache, so a separate "go mod download"
# would only add the modules that tests use.
COPY . .
RUN ["go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", "/gatepost", "./cmd/gatepost"]

# No USER and no WORKDIR: the runner needs root to write its files, and sets the
# directory itself. No shell either, as some drop variables like INPUT_FAIL-ON.
FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt
COPY --from=build /gatepost /gatepost
ENTRYPOINT ["/gatepost", "action"]
