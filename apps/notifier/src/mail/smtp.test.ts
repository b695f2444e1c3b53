import { isBadAddress } from './smtp.js';

test.each([
  ['RCPT TO', '550 5.1.1 No such user', true],
  ['RCPT TO', '550-5.1.2 No such domain', true],
  ['RCPT TO', '553 5.1.3 Bad syntax', true],
  ['RCPT TO', '554 5.7.1 Relay access denied', false],
  ['RCPT TO', '550 5.1.10 Null MX', false],
  ['RCPT TO', '450 4.1.1 Try again later', false],
  ['RCPT TO', '550 Rejected', false],
  ['MAIL FROM', '550 5.1.1 No such sender', false],
  ['CONN', undefined, false],
])('the answer to %s, %j, says that the address does not exist: %s', (command, response, expected) => {
  expect(isBadAddress({ command, response })).toBe(expected);
});
