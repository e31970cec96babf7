openapi: 3.1.0
info: { title: Help desk, version: '1' }
servers:
  - url: .
paths:
  /tickets:
    get:
      operationId: list_tickets
      summary: List tickets
      parameters:
        - { name: status, in: query, schema: { type: string, enum: [open, solved] } }
      responses:
        '200': { description: The tickets }
  /tickets/{id}:
    parameters:
      - $ref: '#/components/parameters/id'
    delete:
      operationId: delete_ticket
      summary: Delete a ticket
      responses:
        '204': { description: Deleted }
  /tickets/{id}/solve:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      operationId: solve_ticket
      summary: Mark a ticket as solved
      responses:
        '200': { description: The ticket }
  /tickets/{id}/team/{team}:
    parameters:
      - $ref: '#/components/parameters/id'
      - { name: team, in: path, required: true, schema: { type: string, enum: [billing, shipping, products] } }
    put:
      operationId: assign_ticket
      summary: Assign a ticket to a team
      responses:
        '200': { description: The ticket }
  /tickets/{id}/replies:
    parameters:
      - $ref: '#/components/parameters/id'
    post:
      operationId: send_reply
      summary: Send a reply to the customer
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { text: { type: string, minLength: 1 } }, required: [text] }
      responses:
        '200': { description: The ticket }
components:
  parameters:
    id: { name: id, in: path, required: true, description: The ticket's number, schema: { type: integer } }
