package words_test

import (
	"fmt"

	"github.com/driftbench/driftbench/report/internal/words"
)

func Example() {
	fmt.Println(words.Count(1, "case"), words.Count(13087, "case"), words.Count(2, "activity"))
	fmt.Println(words.Percent(0), words.Percent(0.001), words.Percent(0.999), words.Percent(1))
	fmt.Println(words.Number(0.01234, 2), words.Number(99.7, 2), words.Number(999.7, 2), words.Number(-12345.6, 2))
	fmt.Printf("%+q\n", words.Duration(5400, 2))
	fmt.Println(words.Roundest(81, 130), words.Roundest(1210, 1260), words.Roundest(-0.26, -0.22), words.Roundest(7, 7))
	// Output:
	// 1 case 13,087 cases 2 activities
	// 0% <1% >99% 100%
	// 0.012 100 1,000 -12,346
	// "90\u00a0min"
	// 100 1250 -0.25 7
}
