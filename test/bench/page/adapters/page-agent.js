// Only the page controller is loaded. It has no model client and makes no requests.
import { PageController } from '@page-agent/page-controller';

export function create(options) {
  const controller = new PageController(options);
  const indexOf = (element) => [...controller.selectorMap].find(([, node]) => node.ref === element)?.[0];
  const checked = ({ success, message }) => {
    if (!success) throw new Error(message);
  };
  return {
    async snapshot() {
      const { header, content, footer } = await controller.getBrowserState();
      return [header, content, footer].join('\n');
    },
    listed: () => [...controller.selectorMap.values()].map((node) => node.ref),
    click: (element) => controller.clickElement(indexOf(element)).then(checked),
    fill: (element, text) => controller.inputText(indexOf(element), text).then(checked),
  };
}
