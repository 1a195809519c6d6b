# Berlin's time, and some of its public holidays.
format: 1
zone: Europe/Berlin
holidays: [Jan 1, Easter-2, Easter+1, May 1, Easter+50, Oct 3, Dec 24-26]
