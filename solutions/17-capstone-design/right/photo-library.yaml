version: 1
name: photo-library
description: Tidies the photos in one folder on this machine.
transports: [stdio]
discover:
  supportedVersions: ["2026-07-28"]
  capabilities: [tools, resources]
metadata:
  checkedOn: every-request
  required: [protocolVersion, clientCapabilities]
lists:
  order: fixed
  variesBy: nothing
  cache: { ttlMs: 0, scope: private }
authorization:
  callerFrom: environment
handles:
  - name: scanId
    owner: caller
    expiresAfter: 1 day
    storedIn: shared-store
tools:
  - name: start_scan
    description: Start looking for duplicate photos.
    effect: add
    output:
      scanId: { type: string }
  - name: get_scan
    description: Report how far a scan has got, and what it has found.
    effect: read
    input:
      scanId: { type: string }
    output:
      done: { type: boolean }
      duplicates: { type: table }
  - name: delete_duplicates
    description: Delete the duplicates that a finished scan found.
    effect: destroy
    confirm: Delete these photos for good? One copy of each is kept.
    input:
      scanId: { type: string }
resources:
  - name: album
    uri: "photos://albums/{album}"
    description: The names and dates of the photos in one album.
    audience: caller
    cache: { ttlMs: 60000, scope: private }
