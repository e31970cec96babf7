import 'bootstrap4/dist/js/bootstrap.bundle.js';
import 'bootstrap4/dist/css/bootstrap.css';
import { write } from './app.jsx';
import { markup } from './bootstrap-markup.jsx';

write(markup('data'));
