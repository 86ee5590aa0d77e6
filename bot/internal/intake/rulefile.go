package intake

import (
	"context"
	"slices"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/work"
	"ecobot/sim/catalog"
)

// CutRuleFile takes a Life rule file out of a message's files, if there is just one and it
// has a pattern to go with.
func CutRuleFile(files []chat.Upload) (rest []chat.Upload, rule *chat.Upload) {
	isRule := func(u chat.Upload) bool { return catalog.IsRuleFile(u.Name) }
	rest = slices.DeleteFunc(slices.Clone(files), isRule)
	if len(rest) != len(files)-1 || !slices.ContainsFunc(rest, LikelyOurs) {
		return files, nil
	}
	return rest, &files[slices.IndexFunc(files, isRule)]
}

// Download fetches a pattern and its rule file, which may be nil.
func Download(c *channel.Call, u chat.Upload, rule *chat.Upload, dropped bool) (*File, error) {
	size := sizeOf(u)
	var ruleFile *File
	if rule != nil { // Room for both is taken at once. Two callers who each held one might wait for ever.
		size, ruleFile = size+sizeOf(*rule), &File{Title: title(*rule), dropped: dropped}
	}
	f, err := Fetch(c, title(u), size, func() (data []byte, err error) {
		if rule != nil {
			if ruleFile.Data, err = readUpload(c, *rule, dropped); err != nil {
				return nil, err
			}
		}
		return readUpload(c, u, dropped)
	})
	if err == nil {
		f.rule, f.dropped = ruleFile, dropped
	}
	return f, err
}

// joinRuleFile writes the rule file after the pattern, so that they are read and kept as one.
func (f *File) joinRuleFile(job *work.Job) error {
	if _, err := f.rule.Read(job); err != nil {
		return err
	}
	return job.Do(func(ctx context.Context) error {
		joined, err := catalog.WithRuleFile(ctx, f.Data, f.rule.Data, job.Limits())
		if err == nil {
			f.Data, f.rule = joined, nil
		}
		return f.blame(err)
	})
}
