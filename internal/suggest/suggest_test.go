package suggest_test

import (
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
)

func ExampleUnknown() {
	fmt.Println(suggest.Unknown("key", "Strid", []string{"windows", "stride"}))
	fmt.Println(suggest.Unknown("key", "k", []string{"windows", "stride"}))
	fmt.Println(suggest.Unknown("activity", "Pay", strings.Split("ABCDEFGHIJKLM", "")))
	// Output:
	// unknown key "Strid"; did you mean "stride"?
	// unknown key "k"; use one of: windows, stride
	// unknown activity "Pay"; the nearest of 13 is "A"
}
