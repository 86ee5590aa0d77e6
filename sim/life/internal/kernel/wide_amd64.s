// The AVX-512 kernel, for tiles only: HashLife waits for each square before it asks
// for the next, so wider vectors gain it nothing. A square takes two registers, its
// even rows and its odd ones. Two tiles go together, since each instruction of a
// step waits for the one before. AX is the Kernel.

#include "go_asm.h"
#include "textflag.h"

// Each VPTERNLOGD $table, c, b, a sets a to bit 4a+2b+c of the table.
#define OR3     $0xfe
#define XOR3    $0x96
#define XORAND  $0x78 // a ^ b&c
#define ORXOR   $0xf6 // a | b^c
#define CARRY   $0xb2 // of three bits, given a, their sum b, and c

// BYTES lists 8 lanes, which are widened as they are loaded. The first is on the right.
#define BYTES(name, low, high) \
	DATA name<>+0(SB)/8, $low; DATA name<>+8(SB)/8, $high; GLOBL name<>(SB), RODATA|NOPTR, $16

// Lanes 0 to 7 of the even register are rows 4j, and lanes 8 to 15 are rows 4j+2.
// These are the lanes of the odd rows above them, and of the even rows below the odd.
BYTES(oddAbove, 0x0e0d0c0b0a09080f, 0x0706050403020100)
BYTES(evenBelow, 0x0f0e0d0c0b0a0908, 0x0007060504030201)

// For each direction, the bytes of a register that the neighbour there can see.
#define BORDER(d, bytes) DATA wideBorders<>+8*d(SB)/4, $bytes; DATA wideBorders<>+8*d+4(SB)/4, $bytes
BORDER(0, 0x00000010); BORDER(1, 0x000000f0); BORDER(2, 0x00000080)
BORDER(3, 0x11111111); BORDER(4, 0x88888888)
BORDER(5, 0x01000000); BORDER(6, 0x0f000000); BORDER(7, 0x08000000)
GLOBL wideBorders<>(SB), RODATA|NOPTR, $64

#define ABOVE   Z28
#define BELOW   Z29
#define INSIDE  Z30
#define BORDERS Z31

// ADD adds three bits. It leaves the sum in a and the carry in b.
#define ADD(a, b, c) \
	VPTERNLOGD XOR3, c, b, a; \
	VPTERNLOGD CARRY, c, a, b

// ACROSS adds each cell to those left and right of it.
#define ACROSS(rows, sum, carry) \
	VPADDD rows, rows, sum; \
	VPSRLD $1, rows, carry; \
	ADD(sum, carry, rows)

// A rule is given the count of each 3 by 3 block as ones + 2*(carry+twos) + 4*fours.
// Conway's keeps a count of 3, and of 4 if the cell is alive. The first table says
// that carry and twos differ or all three are set, which an odd count needs and an
// even one must not have. The second picks fours for an odd count, and the cell for
// an even one. The third wants the first without the second, or the reverse.
#define CONWAY(cell, ones, carry, twos, fours) \
	VPTERNLOGD $0xbc, fours, carry, twos; \
	VPTERNLOGD $0xd8, ones, fours, cell; \
	VPTERNLOGD $0x18, ones, twos, cell

// LOW evaluates the i'th four terms, in the cell and the ones.
#define LOW(i, cell, ones, out) \
	VPBROADCASTD    (Kernel_terms+128*i)(AX), out; \
	VPBROADCASTD    (Kernel_terms+128*i+64)(AX), Z19; \
	VPTERNLOGD.BCST XORAND, (Kernel_terms+128*i+32)(AX), cell, out; \
	VPTERNLOGD.BCST XORAND, (Kernel_terms+128*i+96)(AX), cell, Z19; \
	VPTERNLOGD      XORAND, Z19, ones, out

// ANYRULE first turns the count into its four bits, the eights going to Z18.
#define ANYRULE(cell, ones, carry, twos, fours) \
	VPANDD     carry, twos, Z18; \
	VPXORD     carry, twos, twos; \
	VPXORD     Z18, fours, carry; \
	VPANDD     Z18, fours, Z18; \
	LOW(0, cell, ones, Z20); \
	LOW(1, cell, ones, Z21); \
	LOW(2, cell, ones, Z22); \
	LOW(3, cell, ones, Z23); \
	LOW(4, cell, ones, Z24); \
	VPTERNLOGD XORAND, Z21, twos, Z20; \
	VPTERNLOGD XORAND, Z23, twos, Z22; \
	VPTERNLOGD XORAND, Z24, Z18, Z20; \
	VPTERNLOGD XORAND, Z22, carry, Z20; \
	VMOVDQA32  Z20, cell

#define STEP(RULE, even, odd) \
	ACROSS(even, Z8, Z9); \
	ACROSS(odd, Z10, Z11); \
	VPERMD    Z8, BELOW, Z14; \
	VPERMD    Z10, ABOVE, Z12; \
	VPERMD    Z9, BELOW, Z15; \
	VPERMD    Z11, ABOVE, Z13; \
	VMOVDQA32 Z8, Z16; \
	VMOVDQA32 Z9, Z17; \
	ADD(Z12, Z16, Z10); \
	ADD(Z14, Z8, Z10); \
	ADD(Z13, Z17, Z11); \
	ADD(Z15, Z9, Z11); \
	RULE(even, Z12, Z16, Z13, Z17); \
	RULE(odd, Z14, Z8, Z15, Z9)

// LINK finds the neighbour in direction d, as an offset from src.
#define LINK(d, reg) \
	MOVL (4*d)(DX), reg; \
	SHLQ $7, reg

// HALF loads half of a tile, with the halo from its left and right.
#define HALF(offset, middle, out) \
	VPSRLD     $const_Side, offset(SI)(R8*1), out; \
	VPSLLD     $const_Side, offset(SI)(R10*1), Z8; \
	VPTERNLOGD OR3, offset(SI)(middle*1), Z8, out

#define BAND(west, middle, east, first, second) \
	LINK(west, R8); LINK(east, R10); \
	HALF(0, middle, first); HALF(64, middle, second)

// GATHER loads a tile with its whole halo, and turns its index into an offset.
#define GATHER(tile, even, odd) \
	MOVQ       tile, DX; \
	SHLQ       $7, tile; \
	SHLQ       $5, DX; \
	ADDQ       links+24(FP), DX; \
	BAND(3, tile, 4, Z9, Z10); \
	LINK(1, R9); \
	BAND(0, R9, 2, Z11, Z12); \
	LINK(6, R9); \
	BAND(5, R9, 7, Z13, Z14); \
	VALIGND    $6, Z11, Z11, K1, Z9; \
	VALIGND    $6, Z12, Z12, K1, Z10; \
	VALIGND    $10, Z13, Z13, K2, Z9; \
	VALIGND    $10, Z14, Z14, K2, Z10; \
	VSHUFI64X2 $0x44, Z10, Z9, even; \
	VSHUFI64X2 $0xee, Z10, Z9, odd

// STORE writes a tile, and the reach of its changes at an offset from R13: first a
// bit for each byte that changed, then a bit for each border with any.
#define STORE(tile, even, odd, offset) \
	VSHUFI64X2   $0x44, odd, even, Z8; \
	VSHUFI64X2   $0xee, odd, even, Z9; \
	VPANDD       INSIDE, Z8, Z8; \
	VPANDD       INSIDE, Z9, Z9; \
	VPXORD       (DI)(tile*1), Z8, Z10; \
	VPTERNLOGD   ORXOR, 64(DI)(tile*1), Z9, Z10; \
	VMOVDQU32    Z8, (DI)(tile*1); \
	VMOVDQU32    Z9, 64(DI)(tile*1); \
	VPTESTMB     Z10, Z10, K3; \
	KMOVQ        K3, R8; \
	VPBROADCASTQ R8, Z10; \
	VPTESTMQ     BORDERS, Z10, K3; \
	KMOVW        K3, R9; \
	ORL          $const_Self, R9; \
	TESTQ        R8, R8; \
	CMOVLEQ      R8, R9; \
	MOVW         R9, offset(R13)

// func updateWide(k *Kernel, dst, src *Square, links *Links, queue []uint32, changes *Reach, n int)
TEXT ·updateWide(SB), NOSPLIT, $0-72
	MOVQ k+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ src+16(FP), SI
	MOVQ queue_base+32(FP), R11
	MOVQ queue_len+40(FP), R12
	MOVQ changes+56(FP), R13

	VPMOVZXBD      oddAbove<>(SB), ABOVE
	VPMOVZXBD      evenBelow<>(SB), BELOW
	VMOVDQU32      wideBorders<>(SB), BORDERS
	MOVL           $0x0101, R8 // the lanes of the halo above
	KMOVW          R8, K1
	MOVL           $0x8080, R8 // and below
	KMOVW          R8, K2
	KXNORW         K1, K2, K3
	MOVL           $const_inside, R8
	VPBROADCASTD.Z R8, K3, INSIDE

pair:
	MOVL (R11), BX
	MOVL 4(R11), R14
	GATHER(BX, Z0, Z1)
	GATHER(R14, Z2, Z3)
	MOVQ n+64(FP), CX
	CMPB Kernel_conway(AX), $0
	JNE  conway

anyrule:
	STEP(ANYRULE, Z0, Z1)
	STEP(ANYRULE, Z2, Z3)
	DECQ CX
	JNZ  anyrule
	JMP  stepped

conway:
	STEP(CONWAY, Z0, Z1)
	STEP(CONWAY, Z2, Z3)
	DECQ CX
	JNZ  conway

stepped:
	STORE(BX, Z0, Z1, 0)
	STORE(R14, Z2, Z3, 2)
	ADDQ $8, R11
	ADDQ $4, R13
	SUBQ $2, R12
	JNZ  pair
	VZEROUPPER
	RET
