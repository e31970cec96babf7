import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { decide, parsePolicy, rulesForOrigin } from '../../src/policy/policy.ts';

const verdict = (document, origin, capability) =>
  decide(rulesForOrigin(parsePolicy(document), origin), capability).verdict;

describe('host patterns', () => {
  const cases = [
    [
      'shop.example.com',
      ['https://shop.example.com'],
      [
        'http://shop.example.com',
        'https://shop.example.com:8443',
        'https://a.shop.example.com',
        'https://shop.example.com.',
        'https://shop.example.com.other.test',
        'null',
        'https://shop.example.com@other.test',
        'blob:https://shop.example.com/1',
      ],
    ],
    [' HTTPS://Shop.Example.com:443/ ', ['https://shop.example.com'], ['http://shop.example.com:443']],
    [
      '*.example.com',
      ['https://a.example.com', 'https://a.b.example.com'],
      ['https://example.com', 'https://badexample.com'],
    ],
    [
      'http://intranet.test:8080',
      ['http://intranet.test:8080'],
      ['https://intranet.test:8080', 'http://intranet.test'],
    ],
    [
      'localhost:*',
      ['http://localhost:5173', 'https://localhost'],
      ['http://127.0.0.1:5173', 'http://localhost.test:1'],
    ],
    ['localhost', ['http://localhost'], ['http://localhost:3000']],
    ['[::1]:*', ['http://[::1]:1'], []],
    ['bücher.example', ['https://xn--bcher-kva.example'], ['https://bucher.example']],
  ];
  for (const [key, matching, others] of cases) {
    it(`"${key}" covers its origins and no look-alike`, () => {
      const covered = [...matching, ...others].filter(
        (origin) => verdict({ [key]: { '*': 'allow' } }, origin, 'x') === 'allow',
      );
      assert.deepEqual(covered, matching);
    });
  }

  for (const key of [
    '',
    '*',
    '*.com',
    'example.com.',
    'example.com/shop',
    'user@example.com',
    'ftp://example.com',
    'a*.example.com',
    'example.com:99999',
  ]) {
    it(`"${key}" is refused by name`, () => {
      assert.throws(
        () => parsePolicy({ [key]: {} }),
        ({ message }) => message.startsWith(`"${key}"`),
      );
    });
  }
});

describe('verdicts', () => {
  const origin = 'https://shop.example.com';

  it('come from the most specific capability, and default to deny', () => {
    const document = {
      'shop.example.com': {
        'cart.*': 'allow',
        'cart.checkout': 'ask',
        'cart.gift.*': 'ask',
        'cart.gift.wrap': 'allow',
      },
    };
    const capabilities = [
      'cart.add',
      'Cart.Checkout',
      'cart.gift.note',
      'cart.gift.wrap',
      'cart',
      'cartel.add',
      'constructor',
    ];
    assert.deepEqual(
      capabilities.map((capability) => verdict(document, origin, capability)),
      ['allow', 'ask', 'ask', 'allow', 'deny', 'deny', 'deny'],
    );
  });

  it('come from the most specific host', () => {
    assert.equal(verdict({ '*.example.com': { x: 'ask' }, 'shop.example.com': { x: 'allow' } }, origin, 'x'), 'allow');
  });

  it('are the stricter where neither rule is more specific in both ways', () => {
    assert.equal(
      verdict({ '*.example.com': { pay: 'ask' }, 'shop.example.com': { '*': 'allow' } }, origin, 'pay'),
      'ask',
    );
    assert.equal(
      verdict({ '*.example.com': { pay: 'allow' }, 'shop.example.com': { '*': 'ask' } }, origin, 'pay'),
      'ask',
    );
  });

  it('never depend on the order of rules, and any matching deny wins', () => {
    const rule = fc.tuple(
      fc.constantFrom('shop.example.com', '*.example.com', 'shop.example.com:*', 'https://shop.example.com'),
      fc.constantFrom('*', 'cart.*', 'cart.add'),
      fc.constantFrom('allow', 'ask', 'deny'),
    );
    const property = fc.property(fc.array(rule, { minLength: 1 }), (list) => {
      const rules = list.flatMap(([host, capability, value]) => parsePolicy({ [host]: { [capability]: value } }));
      const answer = decide(rules, 'cart.add').verdict;
      assert.equal(decide(rules.toReversed(), 'cart.add').verdict, answer);
      assert.equal(
        answer === 'deny',
        rules.some((each) => each.verdict === 'deny'),
      );
    });
    fc.assert(property, { seed: 1 });
  });

  it('cannot be read from a malformed document', () => {
    assert.throws(() => parsePolicy([]), /must be an object/);
    assert.throws(() => parsePolicy({ 'a.test': ['x'] }), /"a.test" must be an object/);
    assert.throws(() => parsePolicy({ 'a.test': { 'add_*': 'allow' } }), /"add_\*" is not a capability/);
    assert.throws(() => parsePolicy({ 'a.test': { x: true } }), /not true/);
  });
});
