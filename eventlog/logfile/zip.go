package logfile

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
	"github.com/driftbench/driftbench/eventlog/internal/xlsxlog"
)

// maxArchives is how many zip archives may lie one in another; a workbook is one.
const maxArchives = 3

// unzip reads a workbook, or the one log in an archive.
func (d *decoder) unzip(ctx context.Context, data []byte) (*eventlog.Log, eventlog.Summary, error) {
	archive, files, err := d.openZip(data)
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	has := func(name string) bool { return slices.Contains(files, name) }
	switch {
	case has("mimetype") && has("content.xml"), has("xl/workbook.bin"):
		return nil, eventlog.Summary{}, errOtherWorkbook
	case has("[Content_Types].xml"):
		const repeats = 5 // a workbook stores a text once, however many cells hold it
		return xlsxlog.Read(ctx, archive, repeats*d.limit(), d.Schema)
	}
	if table, err := listParts(archive); err == nil && table.evident {
		return d.readParts(ctx, table, archive.Open)
	}
	name, err := onlyLog(files)
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	d.name += "/" + strings.ToValidUTF8(name, "?")
	// It is in memory, and is left open, as a reader may return while it is being read.
	file, err := archive.File[slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == name })].Open()
	if err != nil {
		return nil, eventlog.Summary{}, fmt.Errorf("%w; unpack the archive first", err)
	}
	log, summary, err := d.decode(ctx, checked{file, "zip"})
	if others := slices.DeleteFunc(files, func(other string) bool { return other == name }); err == nil && len(others) > 0 {
		summary.Notes = append(summary.Notes, fmt.Sprintf("%q is read; files left out: %s", name, records.Some(others)))
	}
	return log, summary, err
}

// openZip returns an archive and the names of its files, apart from litter. It
// goes by the sizes that the archive claims, to which package zip holds it.
func (d *decoder) openZip(data []byte) (archive *zip.Reader, files []string, err error) {
	if d.archives++; d.archives > maxArchives {
		return nil, nil, errors.New("archives lie one in another; unpack them first")
	}
	if archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		return nil, nil, cutOff("zip", err)
	}
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	left := uint64(d.limit())
	for _, f := range archive.File {
		const encrypted = 1
		if f.Flags&encrypted != 0 {
			return nil, nil, errors.New("the archive has a password; unpack it first")
		}
		if f.UncompressedSize64 > left {
			return nil, nil, errBomb
		}
		left -= f.UncompressedSize64
		if f.Mode()&fs.ModeType == 0 && !slices.ContainsFunc(strings.FieldsFunc(f.Name, isSlash), isLitter) {
			files = append(files, f.Name)
		}
	}
	return archive, files, nil
}

func isSlash(r rune) bool { return r == '/' || r == '\\' }

// isAbout matches the names of files that tell about a log.
var isAbout = regexp.MustCompile(`(?i)^(read.?me|licen[cs]e|truth\.|drift_info\.)|\.(md|pdf|docx?|html?|json|png|bpmn|pnml)$`).MatchString

// onlyLog picks the file that is named as a log, or else the only one that could be one.
func onlyLog(files []string) (string, error) {
	logs := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return isAbout(path.Base(name)) })
	if slices.ContainsFunc(logs, logEnding.MatchString) {
		logs = slices.DeleteFunc(logs, func(name string) bool { return !logEnding.MatchString(name) })
	}
	switch len(logs) {
	case 0:
		return "", errors.New("the archive holds no log; check that it is the right one")
	case 1:
		return logs[0], nil
	}
	return "", fmt.Errorf("any of %s in the archive could be the log; unpack it, and name one", records.Some(logs))
}
