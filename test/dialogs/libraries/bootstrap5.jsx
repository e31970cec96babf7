import 'bootstrap';
import 'bootstrap/dist/css/bootstrap.css';
import { write } from './app.jsx';
import { markup } from './bootstrap-markup.jsx';

write(markup('data-bs'));
