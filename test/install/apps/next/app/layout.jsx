import { Assistant } from './assistant.jsx';

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        {children}
        <Assistant />
      </body>
    </html>
  );
}
