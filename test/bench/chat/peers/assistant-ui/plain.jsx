import { ThreadPrimitive } from '@assistant-ui/react';
import { MarkdownTextPrimitive, memoizeMarkdownComponents } from '@assistant-ui/react-markdown';
import { memo } from 'react';
import remarkGfm from 'remark-gfm';
import { messageComponents, start } from './app.jsx';

const plugins = [remarkGfm];
const blocks = memoizeMarkdownComponents(
  Object.fromEntries(['h2', 'p', 'ul', 'ol', 'table'].map((Tag) => [Tag, (props) => <Tag {...props} />])),
);
const components = messageComponents(
  memo(() => <MarkdownTextPrimitive remarkPlugins={plugins} components={blocks} smooth={false} defer />),
);

start(() => (
  <ThreadPrimitive.Viewport className="viewport skip-offscreen">
    <ThreadPrimitive.Messages components={components} />
  </ThreadPrimitive.Viewport>
));
