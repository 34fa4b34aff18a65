from decimal import Decimal, localcontext


def reference(input):
    with localcontext(prec=100):
        growth, months = 1 + Decimal(input.rate) / 1200, 12 * input.years
        principal = balance = Decimal(input.principal)
        # What the loan would grow to, against what a payment of 1 each month would.
        saved = Decimal(0)
        for _ in range(months):
            saved = saved * growth + 1
        payment = principal * growth**months / saved
        # The lender's ledger, month by month.
        balances, interest = [], Decimal(0)
        for _ in range(months):
            balances.append(balance)
            interest += balance * (growth - 1)
            balance = balance * growth - payment
        return {"payment": payment, "interest": interest, "balances": balances[::12]}
