export { mcpSource, type McpOptions, type McpSource } from './tools/mcp/source.ts';
