package fake

import "regexp"

var screenLink = regexp.MustCompile(`(?m)^<https?://[^\s<>|]+/(screen/#|join/)[\w-]+>$`)

// WithoutScreenLink blanks the one kind of live link that the bot may send, which
// Discord and Slack both write in angle brackets.
func WithoutScreenLink(text string) string { return screenLink.ReplaceAllString(text, "link") }
