version: 1
name: lunch-orders
description: Lets staff order lunch from the company's canteens.
transports: [http]

discover:
  supportedVersions: ["2026-07-28"]
  capabilities: [tools, resources]

metadata:
  checkedOn: every-request
  required: [protocolVersion, clientCapabilities]

lists:
  order: name
  variesBy: nothing
  cache: { ttlMs: 300000, scope: public }

http:
  listen: network
  checkedHeaders: [MCP-Protocol-Version, Mcp-Method, Mcp-Name]
  allowedOrigins: []

authorization:
  callerFrom: token
  issuer: https://login.example.com
  audience: https://lunch.example.com/mcp

# #region tools
tools:
  - name: select_canteen
    description: Choose the canteen for later calls.
    effect: change
    scopes: [lunch:order]
    input:
      canteen: { type: string, enum: [harbour, station] }

  - name: add_dish
    description: Add a dish from the menu to the basket.
    effect: add
    scopes: [lunch:order]
    input:
      dishId: { type: string }
      portions: { type: integer }

  - name: place_order
    description: Order what is in the basket, and charge the caller for it.
    effect: destroy
    scopes: [lunch:order]
    input:
      confirmed: { type: boolean }
# #endregion

resources:
  - name: menu
    uri: lunch://menu
    description: Today's dishes in each canteen, with their ids and prices.
    audience: everyone
    cache: { ttlMs: 600000, scope: public }

  - name: my-orders
    uri: lunch://my/orders
    description: What the caller has ordered this month.
    audience: caller
    scopes: [lunch:read]
    cache: { ttlMs: 60000, scope: public }
