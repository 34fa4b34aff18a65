from calendar import monthrange
from decimal import ROUND_HALF_UP, Decimal, localcontext


def to_cents(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def due_dates(start):
    year, month = start.year, start.month
    while True:
        year, month = (year + 1, 1) if month == 12 else (year, month + 1)
        yield start.replace(year, month, min(start.day, monthrange(year, month)[1]))


def reference(input):
    months = 12 * input.years
    with localcontext(prec=60):
        # What the loan would grow to, against what a payment of 1 each month would.
        growth, saved = 1 + input.rate / 1200, Decimal(0)
        for _ in range(months):
            saved = saved * growth + 1
        payment = to_cents(input.principal * growth**months / saved)
    # The lender's ledger, month by month.
    owed, ledger = input.principal, []
    for due in due_dates(input.start):
        interest = to_cents(owed * input.rate / 1200)
        settles = len(ledger) == months - 1 or owed + interest <= payment
        paid = owed + interest if settles else payment
        owed += interest - paid
        ledger.append({"due": due, "paid": paid, "interest": interest, "owed": owed})
        if settles:
            break
    return {
        "payment": payment,
        "interest": sum(row["paid"] for row in ledger) - input.principal,
        "end": due,
        "balances": [input.principal, *(row["owed"] for row in ledger[11:-1:12])],
        "schedule": ledger,
    }
