import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { it } from 'node:test';
import { stringify } from 'yaml';
import { openapiSource } from '../../../src/openapi.ts';
import { calls, codes, results, setUp } from '../../agent/harness.ts';

const string = { type: 'string' };
const list = { type: 'array', items: string };
const inPath = (name) => ({ name, in: 'path', schema: string });
const body = (type, schema) => ({ required: true, content: { [type]: { schema } } });

const DESCRIPTION = {
  openapi: '3.0.3',
  servers: [{ url: 'https://elsewhere.example' }, { url: '/{version}', variables: { version: { default: 'v1' } } }],
  paths: {
    '/notes/{id}': {
      parameters: [inPath('id')],
      get: {
        operationId: 'notes/get',
        tags: ['reading'],
        parameters: [
          { name: 'id', in: 'query', schema: string },
          { name: 'tag', in: 'query', schema: list },
          { name: 'sort', in: 'query', explode: false, schema: list },
          { name: 'where', in: 'query', style: 'deepObject', schema: { type: 'object' } },
          { name: 'key', in: 'query', schema: string },
          { name: 'X-Reason', in: 'header', schema: string },
          { name: 'Authorization', in: 'header', schema: string },
        ],
      },
      put: { operationId: 'NOTES get', requestBody: body('application/json', { $ref: '#/components/schemas/Note' }) },
      delete: {},
    },
    '/forms': {
      post: { operationId: 'form', requestBody: body('application/x-www-form-urlencoded', { type: 'object' }) },
    },
    '/files': { post: { requestBody: body('image/png', string) } },
    '/split': { post: { requestBody: body('application/json', { $ref: 'other.yaml#/A' }) } },
    '/far': { get: { servers: [{ url: 'https://elsewhere.example' }] } },
  },
  components: {
    securitySchemes: { key: { type: 'apiKey', in: 'query', name: 'key' } },
    schemas: {
      Note: {
        type: 'object',
        required: ['id', 'example'],
        properties: {
          id: { type: 'integer', readOnly: true },
          example: { type: 'string', nullable: true, example: 'x' },
          replies: { type: 'array', items: { $ref: '#/components/schemas/Note' } },
        },
      },
    },
  },
};

async function serve(t, description = JSON.stringify(DESCRIPTION), answer = (response) => response.end('fine')) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.url === '/openapi') return response.end(description);
    requests.push({ line: `${request.method} ${request.url}`, headers: request.headers, body: await text(request) });
    answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const warn = t.mock.method(console, 'warn', () => {});
  const source = (options) =>
    openapiSource({ name: 'notes', url: `http://127.0.0.1:${server.address().port}/openapi`, ...options });
  async function run(list, options) {
    const { agent, model } = setUp([calls(...list), 'ok'], { allow: 'api.notes.*', sources: [source(options)] });
    await agent.send('go');
    return model;
  }
  return { requests, source, run, warnings: () => warn.mock.calls.map((call) => call.arguments[0]).join('\n') };
}

const AS_SAVED = {
  JSON: JSON.stringify(DESCRIPTION),
  'JSON from Windows': `\ufeff${JSON.stringify(DESCRIPTION, null, 2).replaceAll('\n', '\r\n')}`,
  'YAML with aliases': stringify(DESCRIPTION),
  'YAML from Windows': `\ufeff# Notes\r\n---\r\n${stringify(DESCRIPTION, { aliasDuplicateObjects: false }).replaceAll('\n', '\r\n')}`,
};
for (const [form, description] of Object.entries(AS_SAVED)) {
  it(`makes a tool of each operation that it can, and says why not of the rest: ${form}`, async (t) => {
    const { source, warnings } = await serve(t, description);
    const tools = await source().tools();
    assert.deepEqual(
      tools.map(({ capability, readOnly, destructive }) => [capability, readOnly, destructive]),
      [
        ['api.notes.notes_get', true, false],
        ['api.notes.NOTES_get_2', false, false],
        ['api.notes.delete_notes_id', false, true],
        ['api.notes.form', false, false],
      ],
    );
    assert.deepEqual(Object.keys(tools[0].inputSchema.properties), [
      'id',
      'query_id',
      'tag',
      'sort',
      'where',
      'X-Reason',
    ]);
    assert.match(
      warnings(),
      /POST \/files: its body is a file.*\nPOST \/split: "other.yaml.*\nGET \/far: its server.*baseUrl/,
    );
  });
}

it('keeps arguments as data in the path, the query, the headers and the body', async (t) => {
  const { requests, run } = await serve(t);
  const model = await run(
    [
      [
        'notes_get',
        {
          id: '../a?b#c',
          query_id: '1&key=2',
          tag: ['a', 'b c'],
          sort: ['x', 'y'],
          where: { a: 1 },
          'X-Reason': 'why',
        },
      ],
      ['NOTES_get_2', { id: '1', body: { example: null, replies: [{ example: 'é' }] } }],
      ['form', { body: { a: 'b&c=d' } }],
      ['notes_get', { id: '..' }],
      ['notes_get', { id: '1', 'X-Reason': 'a\r\nCookie: b' }],
      ['notes_get', { id: '1', Authorization: 'mine' }],
    ],
    { headers: () => ({ authorization: 'Bearer site' }) },
  );
  assert.deepEqual(codes(model), ['ok', 'ok', 'ok', ...Array(3).fill('invalid_arguments')]);
  assert.deepEqual(
    requests.map(({ line, body: sent }) => [line, sent]),
    [
      ['GET /v1/notes/..%2Fa%3Fb%23c?id=1%26key%3D2&tag=a&tag=b+c&sort=x%2Cy&where%5Ba%5D=1', ''],
      ['PUT /v1/notes/1', '{"example":null,"replies":[{"example":"é"}]}'],
      ['POST /v1/forms', 'a=b%26c%3Dd'],
    ],
  );
  assert.deepEqual([requests[0].headers['x-reason'], requests[0].headers.authorization], ['why', 'Bearer site']);
});

it('reports an error status as an error, follows no redirect, and keeps long ids', async (t) => {
  const answers = [
    (response) => response.writeHead(422).end('No such tag'),
    (response) => response.writeHead(307, { location: '/v1/other' }).end(),
    (response) => response.writeHead(200, { 'content-type': 'application/json' }).end('{"id":7203948571029384751}'),
  ];
  const { run, requests } = await serve(t, undefined, (response) => answers.shift()(response));
  const model = await run([
    ['NOTES_get_2', { id: '1', body: { example: '' } }],
    ['form', { body: {} }],
    ['notes_get', { id: '1' }],
  ]);
  assert.deepEqual([codes(model), requests.length], [['failed', 'outcome_unknown', 'ok'], 3]);
  assert.match(results(model).join(), /422\. No such tag.*7203948571029384751/);
});

it('offers what `include` names, and names the fault in a description that it cannot read', async (t) => {
  assert.deepEqual(
    (await (await serve(t)).source({ include: ['reading', 'form'] }).tools()).map(({ name }) => name),
    ['notes_get', 'form'],
  );
  for (const [description, cause] of [
    ['<html>', /web page/],
    ['{"swagger":"2.0"}', /Swagger 2/],
    ['{"openapi":', /neither JSON nor YAML/],
    ['a: [', /neither/],
  ]) {
    await assert.rejects((await serve(t, description)).source().tools(), cause);
  }
});

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const inQuery = (name, schema, rest) => ({ name, in: 'query', schema, ...rest });
const int64 = { type: 'integer', format: 'int64' };
const AWKWARD = JSON.stringify({
  openapi: '3.1.0',
  paths: {
    '/users/{id}': {
      post: {
        operationId: 'save',
        parameters: [{ name: 'id', in: 'path', schema: int64 }],
        requestBody: body('application/json', { allOf: [ref('User'), { required: ['id', 'name'] }] }),
      },
    },
    '/find': {
      get: {
        operationId: 'find',
        parameters: [
          inQuery('filter', { type: 'object' }),
          inQuery('deep', { type: 'object' }, { style: 'deepObject' }),
          inQuery('limit', { ...ref('Count'), maximum: 5 }),
          inQuery('key', string),
          { name: 'X-Author-Id', in: 'header', schema: string },
        ],
      },
      post: {
        operationId: 'form',
        requestBody: {
          content: { 'application/x-www-form-urlencoded': { encoding: { meta: { style: 'deepObject' } } } },
        },
      },
      put: { requestBody: body('multipart/form-data', { properties: { photo: ref('File') } }) },
    },
  },
  components: {
    securitySchemes: { a: { in: 'query', name: 'api_key' }, b: { in: 'header', name: 'key' } },
    schemas: {
      Count: { type: 'integer' },
      File: { type: 'string', format: 'binary' },
      User: {
        type: 'object',
        properties: {
          id: { ...int64, readOnly: true },
          name: { type: 'string', pattern: String.raw`^[\w\-\_\ ]+$` },
          code: string,
          teams: { type: 'array', items: int64 },
          boss: { nullable: true, allOf: [ref('User')] },
          pin: { type: 'string', format: 'password' },
        },
      },
    },
  },
});

it('sends what descriptions in the wild allow', async (t) => {
  const { requests, run, warnings } = await serve(t, AWKWARD);
  const id = '7203948571029384751';
  const model = await run([
    ['save', { id, body: { name: 'a b', code: id, teams: [1, id], boss: null } }],
    ['form', { body: { note: null, meta: { a: 'b' } } }],
    ['find', { deep: { status: ['a', 'b'], by: { age: 1 } }, key: 'k', filter: { a: 1 }, 'X-Author-Id': '7' }],
    ['find', { limit: 50 }],
    ['find', { filter: { API_key: 'x' } }],
    ['find', { filter: { 'limit[]': 9999 } }],
  ]);
  assert.deepEqual(codes(model), ['ok', 'ok', 'ok', ...Array(3).fill('invalid_arguments')]);
  assert.deepEqual(
    requests.map(({ line, body: sent }) => decodeURIComponent(`${line} ${sent}`)),
    [
      `POST /users/${id} {"name":"a b","code":"${id}","teams":[1,${id}],"boss":null}`,
      'POST /find meta[a]=b',
      'GET /find?a=1&deep[status][]=a&deep[status][]=b&deep[by][age]=1&key=k ',
    ],
  );
  assert.equal(requests[2].headers['x-author-id'], '7');
  assert.match(warnings(), /PUT \/find: its body is a file/);
});

it('sends a password to the API, and keeps it out of the view', async (t) => {
  const { requests, source } = await serve(t, AWKWARD);
  const call = ['save', { id: 1, body: { name: 'a', pin: 'hunter2xyz' } }];
  const { agent } = setUp([calls(call), 'ok'], { allow: 'api.notes.*', sources: [source()] });
  await agent.send('go');
  assert.match(requests[0].body, /hunter2xyz/);
  assert.doesNotMatch(JSON.stringify(agent.view), /hunter2xyz/);
});

it('reads an answer in its charset, digests it exactly, and doubts a write that a gateway gave up on', async (t) => {
  const json = { 'content-type': 'application/json; charset=iso-8859-1' };
  const { run } = await serve(t, AWKWARD, (response) =>
    response.req.method === 'GET'
      ? response.writeHead(200, json).end(Buffer.from('{"name":"Café","id":7203948571029384751}', 'latin1'))
      : response.writeHead(504).end(),
  );
  const toModel = { find: ({ name, id }) => `${name} ${id}` };
  const model = await run(
    [
      ['find', {}],
      ['form', {}],
    ],
    { toModel },
  );
  assert.deepEqual([results(model)[0], codes(model)[1]], ['Café 7203948571029384751', 'outcome_unknown']);
});
