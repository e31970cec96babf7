// The module that docs/proxy.md has a site load before the command.
import { NodeSDK } from '@opentelemetry/sdk-node';

const sdk = new NodeSDK({ serviceName: 'agent-chat-proxy' });
sdk.start();
process.once('beforeExit', () => sdk.shutdown());
