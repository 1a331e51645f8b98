version: 1
name: irrigation
description: Lets a farm's crew plan and run the watering of its fields.
transports: [http, stdio]
discover:
  supportedVersions: ["2026-07-28"]
  capabilities: [tools, resources]
metadata:
  checkedOn: every-request
  required: [clientCapabilities, protocolVersion]
  clientInfoUsedFor: [display]
lists:
  order: name
  variesBy: credentials
  cache: { ttlMs: 60000, scope: private }
http:
  listen: network
  checkedHeaders: [Mcp-Method, Mcp-Name, MCP-Protocol-Version]
  allowedOrigins: ["https://crew.farm.example"]
authorization:
  callerFrom: token
  issuer: https://login.farm.example
  audience: https://water.farm.example/mcp
  upstream: own-credentials
handles:
  - name: plan_ref
    owner: group
    expiresAfter: 30 minutes
    storedIn: sealed-in-handle
tools:
  - name: read_moisture
    description: Read the soil moisture of one field.
    effect: read
    scopes: [fields:read]
    input:
      field: { type: integer, header: Field }
    output:
      percent: { type: number }
  - name: plan_watering
    description: Work out how much water some fields need.
    effect: read
    scopes: [fields:read]
    input:
      fields: { type: list }
    output:
      plan_ref: { type: string }
      litres: { type: number }
  - name: open_valves
    description: Release the water of a plan.
    effect: destroy
    scopes: [valves:open]
    confirm: Release this water? It counts against the season's allowance.
    uses: [progress]
    input:
      plan_ref: { type: string }
      idempotencyKey: { type: string }
  - name: link_weather_account
    description: Connect the farm's weather subscription.
    effect: change
    scopes: [farm:admin]
    asks:
      - { mode: url, message: Sign in to the weather service. }
resources:
  - name: crop-needs
    uri: "water://crops/{crop}"
    description: How much water a crop needs at each stage.
    audience: everyone
    cache: { ttlMs: 86400000, scope: public }
