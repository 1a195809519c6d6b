package xlsxlog

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/markup"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// A book is what the sheets of a workbook share.
type book struct {
	files   fs.FS
	sheets  []sheet
	dayZero eventlog.Time
	shared  []string // the texts that cells refer to
	formats []format // of each style
}

type sheet struct {
	name, part string
	hidden     bool
}

func damaged(cause error) error {
	if placed, ok := errors.AsType[*chunks.Error](cause); ok {
		cause = placed.Err // a line of a part is no help
	}
	return fmt.Errorf("the workbook is damaged (%w); save it again, or as CSV", cause)
}

func openBook(ctx context.Context, files fs.FS) (*book, error) {
	b := &book{files: files}
	top, err := b.relations("")
	if err != nil {
		return nil, err
	}
	main := top.ofType("officeDocument")
	var workbook struct {
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	related, err := b.relations(main)
	if err := errors.Join(err, b.decode(main, &workbook)); err != nil {
		return nil, err
	}
	b.dayZero = records.DayZero(workbook.Properties.From1904)
	parts, taken := map[string]string{}, map[string]bool{}
	for _, r := range related {
		if path.Base(r.Type) == "worksheet" {
			parts[r.ID] = r.Target
		}
	}
	for _, s := range workbook.Sheets {
		if part := parts[s.ID]; part != "" && !taken[part] {
			b.sheets, taken[part] = append(b.sheets, sheet{s.Name, part, s.State != "" && s.State != "visible"}), true
		}
	}
	if part := related.ofType("styles"); part != "" {
		err = b.readFormats(part)
	}
	if part := related.ofType("sharedStrings"); part != "" && err == nil {
		err = b.readShared(ctx, part)
	}
	return b, err
}

// relations say where the parts of a workbook are.
type relations []struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// relations returns those of a part, or for "" those of the whole.
func (b *book) relations(part string) (relations, error) {
	var list struct {
		All relations `xml:"Relationship"`
	}
	dir, name := path.Split(part)
	err := b.decode(dir+"_rels/"+name+".rels", &list)
	for i, r := range list.All {
		if !path.IsAbs(r.Target) {
			r.Target = path.Join(dir, r.Target)
		}
		list.All[i].Target = strings.TrimPrefix(r.Target, "/")
	}
	return list.All, err
}

func (all relations) ofType(name string) string {
	for _, r := range all {
		if path.Base(r.Type) == name {
			return r.Target
		}
	}
	return ""
}

// decode reads a part that is small.
func (b *book) decode(part string, into any) error {
	const most = 32 << 20
	file, err := b.files.Open(part)
	if err != nil {
		return fmt.Errorf("it lacks the part %.60q", part)
	}
	defer file.Close()
	return xml.NewDecoder(io.LimitReader(file, most)).Decode(into)
}

// scan reads a part that may be large.
func (b *book) scan(ctx context.Context, part, root string, use func(*markup.Tag) error) error {
	file, err := b.files.Open(part)
	if err != nil {
		return fmt.Errorf("it lacks the part %.60q", part)
	}
	// The file is in memory, and is left open, as Parse may return while it is being read.
	return markup.Parse(ctx, file, markup.Nesting{Root: root, Format: "a workbook's"}, func(tags []markup.Tag) error {
		for i := range tags {
			if err := use(&tags[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

func (b *book) readShared(ctx context.Context, part string) error {
	var text richText
	return b.scan(ctx, part, "sst", func(t *markup.Tag) error {
		if text.use(t); t.Name == "si" && t.Closes {
			b.shared = append(b.shared, strings.Clone(text.take()))
		}
		return nil
	})
}

func (b *book) readFormats(part string) error {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Own   []numberFormat `xml:"numFmts>numFmt"`
		Cells []numberFormat `xml:"cellXfs>xf"`
	}
	err := b.decode(part, &styles)
	own := map[int]format{}
	for _, f := range styles.Own {
		own[f.ID] = formatOf(f.Code)
	}
	for _, style := range styles.Cells {
		f, defined := own[style.ID]
		if !defined {
			f = builtIn(style.ID)
		}
		b.formats = append(b.formats, f)
	}
	return err
}

// numbered returns the item whose index is in text.
func numbered[T any](items []T, text string) (item T, ok bool) {
	if i, err := strconv.Atoi(text); err == nil && i >= 0 && i < len(items) {
		return items[i], true
	}
	return item, false
}
