import { CSPProvider } from '@base-ui/react/csp-provider';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { ROOT } from './navigation/root';
import { routes } from './routes';
import { takeKeyFromLink } from './session/credentials';
import { applyTheme, storedTheme } from './shell/theme';
import './styles/index.css';

takeKeyFromLink();
addEventListener('hashchange', takeKeyFromLink);
applyTheme(storedTheme());

const router = createBrowserRouter(routes, { basename: decodeURI(new URL(ROOT).pathname) });
const container = document.getElementById('root');
if (container)
  createRoot(container).render(
    <StrictMode>
      <CSPProvider disableStyleElements>
        <RouterProvider router={router} />
      </CSPProvider>
    </StrictMode>,
  );
