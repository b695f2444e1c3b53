import { z } from 'zod';

const readyTransform = z
  .object({ id: z.string(), name: z.string(), description: z.string(), transform: z.string() })
  .meta({ id: 'ReadyTransform' });
export type ReadyTransform = z.infer<typeof readyTransform>;

export const readyTransforms = z.object({ items: z.array(readyTransform) });

/**
 * What the chat messages share. `$fields` has the name and the text of each of the data's first ten fields, cut to
 * lengths at which the whole message stays within each service's limits.
 */
const FIELDS = `  $cut := function($text, $most) {
    $text = "" ? "-" : $length($text) > $most ? $substring($text, 0, $most - 1) & "…" : $text
  };
  $data := $type($) = "object" ? $ : {"value": $};
  $names := [$keys($data)];
  $fields := [$map($filter($names, function($name, $at) { $at < 10 }), function($name) {
    {"name": $cut($trim($name), 40), "text": $cut($trim($string($lookup($data, $name))), 200)}
  })];
  $title := $cut($event.type, 100);
  $footer := "Event " & $cut($event.id, 100) & ($count($names) > 10 ? ", with " & ($count($names) - 10) & " more fields" : "");`;

/** Slack reads no markup in `plain_text`. It does in the notification's `text`, where `<!channel>` would ring everyone. */
const SLACK = `(
${FIELDS}
  $plain := function($text) { {"type": "plain_text", "text": $text, "emoji": false} };
  {
    "text": $title ~> $replace("&", "&amp;") ~> $replace("<", "&lt;") ~> $replace(">", "&gt;"),
    "mrkdwn": false,
    "blocks": [
      {"type": "header", "text": $plain($title)},
      $count($fields) > 0 ? {"type": "section", "fields": [$fields.$plain(name & ": " & text)]},
      {"type": "context", "elements": [$plain($footer)]}
    ]
  }
)`;

/** An Adaptive Card reads Markdown in a `TextBlock` and in a `FactSet`, and none in a `TextRun`. */
const TEAMS = `(
${FIELDS}
  $line := function($bold, $text) {
    {"type": "RichTextBlock", "inlines": [
      {"type": "TextRun", "text": $bold, "weight": "Bolder"},
      $text ? {"type": "TextRun", "text": $text}
    ]}
  };
  {
    "type": "message",
    "attachments": [{
      "contentType": "application/vnd.microsoft.card.adaptive",
      "content": {
        "type": "AdaptiveCard",
        "version": "1.4",
        "body": [
          $line($title, ""),
          $fields.$line(name & ": ", text),
          {"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": $footer, "isSubtle": true}]}
        ]
      }
    }]
  }
)`;

/** Discord has no plain text. It shows a sign as it is after a backslash, and reads no Markdown in a footer. */
const DISCORD = String.raw`(
${FIELDS}
  $plain := function($text) { $replace($text, /[!-\x2f:-@\x5b-\x60\x7b-~]/, "\\$0") };
  {
    "embeds": [{
      "title": $plain($title),
      "fields": [$fields.{"name": $plain(name), "value": $plain(text), "inline": true}],
      "footer": {"text": $footer}
    }],
    "allowed_mentions": {"parse": []}
  }
)`;

export const READY_TRANSFORMS: ReadyTransform[] = [
  {
    id: 'slack',
    name: 'Slack',
    description: "A message with the event's type and fields, for a Slack incoming webhook.",
    transform: SLACK,
  },
  {
    id: 'teams',
    name: 'Microsoft Teams',
    description: "A card with the event's type and fields, for a Teams workflow's webhook.",
    transform: TEAMS,
  },
  {
    id: 'discord',
    name: 'Discord',
    description: "A message with the event's type and fields, for a Discord channel's webhook.",
    transform: DISCORD,
  },
];
