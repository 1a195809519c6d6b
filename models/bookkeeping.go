package models

import (
	"fmt"
	"slices"
	"strconv"
	"time"
)

// Bookkeeping is a label that only counts or dates the cases, such as a lot or
// a posting period. It steers nothing, and a change in it is no drift.
type Bookkeeping struct {
	Per Posting
	// Cases is the size of a lot, for [PerLot].
	Cases int
	// Prefix comes before the number or the date.
	Prefix string
}

// A Posting says which cases or events share a bookkeeping label.
type Posting string

// The postings. A period is that of the case's arrival, in the model's zone.
const (
	PerLot     Posting = "lot"   // cases that arrive in a row
	PerBatch   Posting = "batch" // events that are worked on together
	PerDay     Posting = "day"
	PerWeek    Posting = "week"
	PerMonth   Posting = "month"
	PerQuarter Posting = "quarter"
	PerYear    Posting = "year"
)

var postings = []Posting{PerLot, PerBatch, PerDay, PerWeek, PerMonth, PerQuarter, PerYear}

// Numbered returns the label of the nth lot or batch.
func (b Bookkeeping) Numbered(n int) string { return b.Prefix + strconv.Itoa(n) }

// Dated returns the label of the period that a time lies in. Weeks are those of ISO 8601.
func (b Bookkeeping) Dated(t time.Time) string {
	switch b.Per {
	case PerDay:
		return b.Prefix + t.Format(time.DateOnly)
	case PerWeek:
		year, week := t.ISOWeek()
		return fmt.Sprintf("%s%d-W%02d", b.Prefix, year, week)
	case PerMonth:
		return b.Prefix + t.Format("2006-01")
	case PerQuarter:
		return fmt.Sprintf("%s%d-Q%d", b.Prefix, t.Year(), (t.Month()+2)/3)
	}
	return b.Numbered(t.Year())
}

func (b Bookkeeping) validate() error {
	if !slices.Contains(postings, b.Per) || b.Per == PerLot && b.Cases < 1 {
		return fmt.Errorf("a label cannot be new every %s; write a number of cases from 1, batch, day, week, month, quarter or year", b)
	}
	return nil
}

// String says how often the label is new, such as "250 cases" or "month".
func (b Bookkeeping) String() string {
	if b.Per == PerLot {
		return fmt.Sprintf("%d cases", b.Cases)
	}
	return string(b.Per)
}
