export const addToCart = {
  name: 'add_to_cart',
  description: 'Call when the visitor wants to buy.',
  inputSchema: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
};
