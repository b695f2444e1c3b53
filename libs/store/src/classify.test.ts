import { kindOf } from './classify.js';

test.each([
  ['value', '21000 22003 22P05 23502 23505 54000'],
  ['outage', '08006 08P01 25006 25P03 28P01 3D000 40001 40P01 53100 53300 55P03 57014 57P01 58030 XX001'],
  ['mistake', '0A000 25P02 3F000 42501 42601 42703 42804 42883 42P01 42P10 55000 P0001'],
])('the kind %s has the SQLSTATEs %s', (kind, list) => {
  const codes = list.split(' ');
  expect(codes.filter((code) => kindOf({ code }, 'select') === kind)).toEqual(codes);
});
