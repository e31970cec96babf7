import {
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogTitle,
  FormControlLabel,
  MenuItem,
  Slider,
  Stack,
  Switch,
  Table,
  TableBody,
  TableCell,
  TableRow,
  TextField,
  Typography,
} from '@mui/material';
import { reactIn } from '../../../../gallery/tasks.jsx';

const app = reactIn((content) => <Stack spacing={2}>{content}</Stack>);

const settings = app(
  (value, set) => (
    <>
      <Typography variant="h5">Preferences</Typography>
      <TextField
        select
        label="Language"
        value={value.language}
        onChange={(event) => set({ ...value, language: event.target.value })}
      >
        {['English', 'French', 'German', 'Spanish'].map((name) => (
          <MenuItem key={name} value={name}>
            {name}
          </MenuItem>
        ))}
      </TextField>
      <FormControlLabel
        label="Dark mode"
        control={<Switch checked={value.dark} onChange={(_, dark) => set({ ...value, dark })} />}
      />
      <FormControlLabel
        label="Weekly digest"
        control={<Checkbox checked={value.digest} onChange={(_, digest) => set({ ...value, digest })} />}
      />
      <Typography id="volume">Volume</Typography>
      <Slider aria-labelledby="volume" value={value.volume} onChange={(_, volume) => set({ ...value, volume })} />
    </>
  ),
  { language: 'English', dark: false, digest: true, volume: 20 },
);

const invoices = app(
  (value, set) => (
    <>
      <Typography variant="h5">Invoices</Typography>
      <Table>
        <TableBody>
          {value.rows.map((row) => (
            <TableRow key={row}>
              <TableCell>{row}</TableCell>
              <TableCell>
                <Button onClick={() => set({ ...value, asked: row })}>Delete</Button>
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      <Dialog open={!!value.asked}>
        <DialogTitle>Delete {value.asked}?</DialogTitle>
        <DialogActions>
          <Button onClick={() => set({ rows: value.rows })}>Keep it</Button>
          <Button onClick={() => set({ rows: value.rows.filter((row) => row !== value.asked) })}>Yes, delete</Button>
        </DialogActions>
      </Dialog>
    </>
  ),
  { rows: ['Invoice 310', 'Invoice 311', 'Invoice 312'] },
  ({ rows }) => rows,
);

const shipping = app(
  (value, set) => (
    <>
      <Typography variant="h5">Shipping</Typography>
      <Autocomplete
        options={['Austria', 'Belgium', 'Norway', 'Portugal', 'Sweden']}
        value={value.country}
        onChange={(_, country) => set({ ...value, country })}
        renderInput={(input) => <TextField {...input} label="Country" />}
      />
      <TextField
        label="Postcode"
        value={value.postcode}
        onChange={(event) => set({ ...value, postcode: event.target.value })}
      />
      <Button onClick={() => set({ ...value, quoted: [value.country, value.postcode] })}>Get a quote</Button>
      {value.quoted && <Typography>Shipping costs 12 euros.</Typography>}
    </>
  ),
  { country: null, postcode: '' },
  ({ quoted }) => quoted,
);

export default [
  {
    name: 'mui-switch',
    prompt: 'Turn on dark mode.',
    mount: settings,
    wanted: { language: 'English', dark: true, digest: true, volume: 20 },
  },
  {
    name: 'mui-preferences',
    prompt: 'Switch the language to German, stop the weekly digest and put the volume at 70.',
    mount: settings,
    wanted: { language: 'German', dark: false, digest: false, volume: 70 },
  },
  { name: 'mui-delete-row', prompt: 'Delete invoice 311.', mount: invoices, wanted: ['Invoice 310', 'Invoice 312'] },
  {
    name: 'mui-quote',
    prompt: 'Get me a shipping quote for Norway, postcode 5003.',
    mount: shipping,
    wanted: ['Norway', '5003'],
  },
];
