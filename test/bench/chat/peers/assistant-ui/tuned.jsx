import { ThreadPrimitive, unstable_useThreadMessageIds } from '@assistant-ui/react';
import { StreamdownTextPrimitive } from '@assistant-ui/react-streamdown';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useCallback, useLayoutEffect, useRef } from 'react';
import { messageComponents, start } from './app.jsx';

const components = messageComponents(memo(() => <StreamdownTextPrimitive controls={false} defer />));
const ROW = 150;

start(function Transcript() {
  const ids = unstable_useThreadMessageIds();
  const viewport = useRef();
  const list = useVirtualizer({
    count: ids.length,
    getScrollElement: () => viewport.current,
    getItemKey: useCallback((i) => ids[i], [ids]),
    estimateSize: () => ROW,
    initialOffset: ids.length * ROW,
    overscan: 4,
  });
  const height = list.getTotalSize();
  useLayoutEffect(() => {
    viewport.current.scrollTop = height;
  }, [height]);
  return (
    <div className="viewport" ref={viewport}>
      <div style={{ height, position: 'relative' }}>
        {list.getVirtualItems().map(({ key, index, start: top }) => (
          <div
            key={key}
            data-index={index}
            ref={list.measureElement}
            style={{ position: 'absolute', top, width: '100%' }}
          >
            <ThreadPrimitive.Unstable_MessageById messageId={key} components={components} />
          </div>
        ))}
      </div>
    </div>
  );
});
